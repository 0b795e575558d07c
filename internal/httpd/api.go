package httpd

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/rejeu/rejeu/internal/account"
)

const apiDescription = "A failed call answers with a stable `code`, a `message` in English and its `params`. Replies may gain fields. " +
	"Browsers are known by a cookie. Programs send `Authorization: Bearer TOKEN`, with a token made on the account page."

// None is an input with no parameter, or a result with no body.
type None struct{}

// ByID is the input of a route whose path has an {id}.
type ByID struct {
	ID string `path:"id"`
}

// WithBody is ByID with a body.
type WithBody[Body any] struct {
	ID   string `path:"id"`
	Body Body
}

// API mounts a route of the JSON API and documents it. In is a huma input: its tagged fields take
// the parameters, and its Body field the body. The result is the body of the reply.
func API[In, Out any](r *Router, route Route, handle func(ctx context.Context, user account.User, in *In) (Out, error)) {
	call := func(ctx context.Context, in *In) (Out, error) {
		req := From(ctx)
		out, err := handle(ctx, req.User, in)
		if err != nil {
			return out, req.Explain(err)
		}
		return out, nil
	}
	if reflect.TypeFor[Out]() == reflect.TypeFor[None]() {
		huma.Register(r.api, route.operation(), func(ctx context.Context, in *In) (*struct{}, error) {
			_, err := call(ctx, in)
			return &struct{}{}, err
		})
		return
	}
	huma.Register(r.api, route.operation(), func(ctx context.Context, in *In) (*struct{ Body Out }, error) {
		out, err := call(ctx, in)
		return &struct{ Body Out }{out}, err
	})
}

func (route Route) operation() huma.Operation {
	method, address, _ := strings.Cut(route.Pattern, " ")
	area, _, _ := strings.Cut(strings.TrimPrefix(address, "/api/"), "/")
	operation := huma.Operation{
		OperationID: strings.ToLower(method) + strings.NewReplacer("/api/", "-", "/", "-", "{", "by-", "}", "").Replace(address),
		Method:      method, Path: address, Summary: route.Summary, Tags: []string{area}, DefaultStatus: route.Status,
		Extensions: map[string]any{"x-access": route.Access},
		Metadata:   map[string]any{"route": route},
		// The router bounds the body itself, in size and in time.
		MaxBodyBytes: cmp.Or(route.MaxBody, DefaultMaxBody) + 1, BodyReadTimeout: -1,
	}
	if route.Upload != "" {
		operation.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{string(route.Upload): {}}}
	}
	if !route.Access.admitsStrangers() {
		operation.Security = []map[string][]string{{"token": {}}, {"session": {}}}
	}
	return operation
}

// DocumentAs has the OpenAPI document describe one type by the schema of another. Call it before
// mounting a route that uses the first.
func DocumentAs[Actual, Documented any](r *Router) {
	r.api.OpenAPI().Components.Schemas.RegisterTypeAlias(reflect.TypeFor[Actual](), reflect.TypeFor[Documented]())
}

// document describes a route that writes its own reply: a file or a socket.
func (r *Router) document(route Route) {
	operation := route.operation()
	for segment := range strings.SplitSeq(operation.Path, "/") {
		if name, isParameter := strings.CutPrefix(strings.TrimSuffix(segment, "}"), "{"); isParameter {
			operation.Parameters = append(operation.Parameters, &huma.Param{Name: name, In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}})
		}
	}
	operation.Responses = map[string]*huma.Response{"default": {Description: "What the summary says, or a refusal."}}
	r.api.OpenAPI().AddOperation(&operation)
}

// adapter mounts huma's handlers like any other route.
type adapter struct{ *Router }

func (a adapter) Handle(operation *huma.Operation, handle func(huma.Context)) {
	route, _ := operation.Metadata["route"].(Route)
	a.mount(route, func(w http.ResponseWriter, req *Request) error {
		if route.Upload == "" {
			if err := req.checkJSON(); err != nil {
				return err
			}
		}
		handle(humago.NewContext(operation, req.Request, w))
		return nil
	})
}

// huma takes these settings from its package's variables.
var configureHuma = sync.OnceFunc(func() {
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, details ...error) huma.StatusError {
		if status >= http.StatusInternalServerError {
			return errInternal
		}
		if len(details) > 0 {
			message = details[0].Error()
			if detail, ok := details[0].(*huma.ErrorDetail); ok { //nolint:errorlint // huma does not wrap
				message = detail.Location + ": " + detail.Message // without the value, which may be a password
			}
		}
		return ErrInvalidRequest.With("reason", message)
	}
})

func (r *Router) mountAPI() {
	configureHuma()
	r.api = huma.NewAPI(huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info:    &huma.Info{Title: "Rejeu", Version: "1", Description: apiDescription},
			Components: &huma.Components{
				Schemas: huma.NewMapRegistry("#/components/schemas/", r.schemaName),
				SecuritySchemes: map[string]*huma.SecurityScheme{
					"token":   {Type: "http", Scheme: "bearer"},
					"session": {Type: "apiKey", In: "cookie", Name: SessionCookie},
				},
			},
		},
		Formats: huma.DefaultFormats, DefaultFormat: "application/json",
	}, adapter{r})

	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(r.api.OpenAPI()) })
	r.Handle(Route{Pattern: "GET /api/openapi.json", Access: Anonymous, Summary: "Read this document"}, func(w http.ResponseWriter, _ *Request) error {
		content, err := document()
		if err == nil {
			w.Header().Set("Content-Type", "application/json")
			_, err = w.Write(content)
		}
		return err
	})
}

// schemaName puts a type's package before its name, since two areas may use the same one.
func (r *Router) schemaName(of reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(of, hint)
	for of.Kind() == reflect.Pointer {
		of = of.Elem()
	}
	if of.PkgPath() == "" {
		return name
	}
	name = path.Base(of.PkgPath()) + "." + name
	return cmp.Or(r.config.SchemaNames[name], name)
}
