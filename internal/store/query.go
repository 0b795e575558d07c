package store

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"
)

// ErrNotFound is what One gives when no row matches.
var ErrNotFound = errors.New("not found")

// Querier is a *DB or a *Tx.
type Querier interface {
	// Exec runs a statement and counts the rows that it changed.
	Exec(ctx context.Context, statement string, args ...any) (int64, error)
	query(ctx context.Context, statement string, args []any) (*sql.Rows, error)
}

// Exec implements Querier.
func (db *DB) Exec(ctx context.Context, statement string, args ...any) (int64, error) {
	return rowsAffected(db.writers.ExecContext(ctx, statement, bind(args)...))
}

func (db *DB) query(ctx context.Context, statement string, args []any) (*sql.Rows, error) {
	pool := db.writers
	if strings.HasPrefix(strings.TrimSpace(statement), "SELECT") {
		pool = db.readers
	}
	return pool.QueryContext(ctx, statement, bind(args)...)
}

func rowsAffected(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// All gives every row of a query, and never a nil slice. T is a scalar, or a struct with an exported
// field for each column and no other. A column goes to the field of its name, with or without a final
// _id or _at: created_at to Created. An embedded struct adds its fields, and a named one adds them
// after its name: from_name goes to From.Name.
func All[T any](ctx context.Context, q Querier, statement string, args ...any) ([]T, error) {
	rows, err := q.query(ctx, statement, args)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var row, zero T
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	targets, err := scanTargets(&row, columns)
	if err != nil {
		return nil, err
	}
	all := []T{}
	for rows.Next() {
		row = zero
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// One gives the first row of a query, read as by All, or ErrNotFound.
func One[T any](ctx context.Context, q Querier, statement string, args ...any) (T, error) {
	all, err := All[T](ctx, q, statement, args...)
	if err == nil && len(all) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		var zero T
		return zero, err
	}
	return all[0], nil
}

// In gives the inside of an IN (…) list, numbered from $first, and its arguments.
func In[T any](first int, values []T) (placeholders string, args []any) {
	if len(values) == 0 {
		return "NULL", nil
	}
	marks := make([]string, len(values))
	args = make([]any, len(values))
	for i, value := range values {
		marks[i], args[i] = "$"+strconv.Itoa(first+i), value
	}
	return strings.Join(marks, ","), args
}
