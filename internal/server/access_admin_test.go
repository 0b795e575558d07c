package server_test

var _ = allow(map[string]accessRule{
	"GET /admin/live":    {admin, nil},
	"GET /admin/results": {admin, nil},
	"GET /admin/log":     {admin, nil},

	"GET /api/admin/matches":              {admin, nil},
	"POST /api/admin/matches/{id}/ruling": {admin, on(soloMatch, object{"kind": "pause"})},
	"GET /api/admin/lobbies":              {admin, nil},
	"DELETE /api/admin/lobbies/{id}":      {admin, on(ownersLobby, nil)},
	"PUT /api/admin/announcement":         {admin, with(object{"text": markup})},
	"DELETE /api/admin/announcement":      {admin, nil},
	"GET /api/admin/log":                  {admin, nil},
})
