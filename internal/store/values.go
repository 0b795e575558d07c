package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// JSON keeps a value in a TEXT column.
type JSON[T any] struct{ Value T }

// Scan implements sql.Scanner. NULL gives the zero value.
func (j *JSON[T]) Scan(column any) error {
	*j = JSON[T]{}
	switch text := column.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(text), &j.Value)
	case []byte:
		return json.Unmarshal(text, &j.Value)
	default:
		return fmt.Errorf("a %T column does not hold JSON", column)
	}
}

func (j JSON[T]) valuer() driver.Valuer { return jsonText{j.Value} }

type jsonText struct{ value any }

func (j jsonText) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

// milliseconds is a time as a column holds it. The zero time is NULL.
type milliseconds time.Time

func (m *milliseconds) Scan(column any) error {
	var number sql.NullInt64
	err := number.Scan(column)
	*m = milliseconds{}
	if number.Valid {
		*m = milliseconds(time.UnixMilli(number.Int64).UTC())
	}
	return err
}

// bind gives both drivers the same plain values. Left alone, pgx would store a named integer by
// its String method.
func bind(args []any) []any {
	bound := make([]any, len(args))
	for i, arg := range args {
		switch value := arg.(type) {
		case time.Time:
			if !value.IsZero() {
				bound[i] = value.UnixMilli()
			}
		case interface{ valuer() driver.Valuer }:
			bound[i] = value.valuer()
		default:
			bound[i] = arg
			if plain, err := driver.DefaultParameterConverter.ConvertValue(arg); err == nil {
				bound[i] = plain
			}
		}
	}
	return bound
}
