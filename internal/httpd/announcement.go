package httpd

import "github.com/rejeu/rejeu/internal/account"

// Announcement gives the admins', if there is one and the caller may read it.
func (req *Request) Announcement() *account.Announcement {
	if accounts := req.router.config.Accounts; accounts != nil && req.Admission().tighten(Public).check(req.User) == nil {
		return accounts.Announcement()
	}
	return nil
}
