//go:build !fixedseeds

package seeds

func fixedKey() string { return "" }
