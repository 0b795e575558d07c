package server_test

var _ = allow(map[string]accessRule{
	"GET /gallery": {everyone, nil},
})
