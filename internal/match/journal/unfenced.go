//go:build unfenced

package journal

// Unfenced lets a deposed node write.
const Unfenced = true
