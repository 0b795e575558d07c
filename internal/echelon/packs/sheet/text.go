package sheet

import (
	"errors"

	"github.com/rejeu/rejeu/internal/base/plaintext"
)

// Text decodes a file, or gives a Refusal.
func Text(file string, data []byte) (string, error) {
	text, err := plaintext.Decode(data)
	if mixed, ok := errors.AsType[*plaintext.MixedError](err); ok {
		return "", refusal(file, mixed.Line, "mixedEncoding", "")
	} else if err != nil {
		return "", refusal(file, 0, "notText", "")
	}
	return text, nil
}
