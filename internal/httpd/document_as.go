package httpd

import "reflect"

// DocumentAs has the OpenAPI document describe one type by the schema of another. Call it before
// mounting a route that uses the first.
func DocumentAs[Actual, Documented any](r *Router) {
	r.api.OpenAPI().Components.Schemas.RegisterTypeAlias(reflect.TypeFor[Actual](), reflect.TypeFor[Documented]())
}
