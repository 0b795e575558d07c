package moatweb

import "github.com/rejeu/rejeu/internal/httpd"

// MountGallery adds the gallery. Its scenes are scripts in the browser, so it needs no service.
func MountGallery(r *httpd.Router) {
	r.Page(httpd.Route{Pattern: "GET /gallery", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		return httpd.Page{Template: "moat/gallery/gallery", Title: req.T("gallery.title")}, nil
	})
}
