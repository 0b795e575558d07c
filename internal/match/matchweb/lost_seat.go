package matchweb

import (
	"errors"
	"strconv"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// lostSeat tells a client that comes back for its seat why that seat is not the caller's. It is nil
// if the client names no seat, if the caller holds it, or if signing in would bring nothing back.
func (s Services) lostSeat(req *httpd.Request, match hub.Match) (protocol.Message, error) {
	number, notNamed := strconv.Atoi(req.URL.Query().Get("seat"))
	if notNamed != nil || number < 0 || number >= len(match.Seats) || number == match.SeatOf(req.User.ID) || match.Seats[number].Bot != "" {
		return nil, nil
	}
	seat := match.Seats[number]
	holder, err := account.Find(req.Context(), s.DB, seat.Account)
	switch {
	case errors.Is(err, account.ErrUnknown):
		return protocol.AccountDeleted, nil
	case err != nil:
		return nil, err
	case holder.Banned:
		return protocol.Banned, nil
	case match.Status == hub.Live && !seat.Left:
		return protocol.SignedOut, nil
	}
	return nil, nil
}
