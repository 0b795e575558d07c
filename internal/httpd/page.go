package httpd

import (
	"bytes"
	"cmp"
	"net/http"

	"github.com/rejeu/rejeu/web"
)

// Page is the answer of a page's handler.
type Page struct {
	// Template is a path under web/src, without ".html".
	Template string
	Title    string
	// Data is for the template, and Boot for the page's script.
	Data, Boot any
	// Bare leaves out the navigation and the footer.
	Bare bool
	// Status is 200 unless set.
	Status int
	// Redirect, if set, is where the browser goes instead.
	Redirect string
}

// Page mounts a route that answers with HTML.
func (r *Router) Page(route Route, handle func(req *Request) (Page, error)) {
	r.Handle(route, func(_ http.ResponseWriter, req *Request) error {
		page, err := handle(req)
		if err != nil {
			return err
		}
		if req.session != nil && req.User.ID != "" {
			req.setSessionCookie(req.session.Name, req.session.Value) // the cookie lasts from the last visit, like its session
		}
		return req.show(page)
	})
}

func (req *Request) show(page Page) error {
	if page.Redirect != "" {
		http.Redirect(req.reply, req.Request, page.Redirect, http.StatusSeeOther)
		return nil
	}
	site, err := req.router.config.Site()
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := site.Render(&html, page.Template, web.View{
		Lang: req.Language(), Path: req.URL.Path, Title: page.Title, User: req.User,
		Data: page.Data, Boot: page.Boot, Bare: page.Bare, Announcement: req.Announcement(),
	}); err != nil {
		return err
	}
	req.reply.Header().Set("Content-Type", "text/html; charset=utf-8")
	req.reply.WriteHeader(cmp.Or(page.Status, http.StatusOK))
	_, err = html.WriteTo(req.reply)
	return err
}
