//go:build !unfenced

package journal

// Unfenced is set by the build tag of that name, which lets a deposed node write, to show that
// bench failover notices.
const Unfenced = false
