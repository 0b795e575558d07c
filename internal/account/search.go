package account

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rejeu/rejeu/internal/store"
)

const searchOrder = ` ORDER BY guest, created_at DESC, id`

// Unicode does not split these letters into a base and a mark.
var plainLetters = strings.NewReplacer("œ", "oe", "æ", "ae", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "ħ", "h", "’", "'")

// Search lists the users whose name holds a text, whatever its case and accents, or whose ID it is: accounts first, newest first.
func (s *Service) Search(ctx context.Context, text string, limit, offset int) ([]User, error) {
	wanted := searchKey(text)
	if wanted == "" {
		return store.All[User](ctx, s.db, `SELECT `+userColumns+` FROM users`+searchOrder+` LIMIT $1 OFFSET $2`, limit, offset)
	}
	// The two databases share no way to ignore accents, and a part of a name has no index on either.
	users, err := store.All[User](ctx, s.db, `SELECT `+userColumns+` FROM users`+searchOrder)
	found := []User{}
	for _, user := range users {
		if len(found) == offset+limit {
			break
		}
		if string(user.ID) == wanted || strings.Contains(searchKey(user.Name), wanted) {
			found = append(found, user)
		}
	}
	return found[min(offset, len(found)):], err
}

// searchKey is NameKey without accents.
func searchKey(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf || unicode.IsControl(r) }) {
		return strings.Join(strings.Fields(strings.ToLower(name)), " ")
	}
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(NameKey(name))))
}
