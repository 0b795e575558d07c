// Package galleryweb serves the page that shows every piece of Moat.
package galleryweb

import "github.com/rejeu/rejeu/internal/httpd"

// Mount adds the gallery. Its scenes are scripts in the browser, so it needs no service.
func Mount(r *httpd.Router) {
	r.Page(httpd.Route{Pattern: "GET /gallery", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		return httpd.Page{Template: "gallery/gallery", Title: req.T("gallery.title")}, nil
	})
}
