package store

import (
	"cmp"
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
	// Exec runs a statement.
	Exec(ctx context.Context, statement string, args ...any) error
	exec(ctx context.Context, statement string, args []any) (sql.Result, error)
	query(ctx context.Context, statement string, args []any) (*sql.Rows, error)
}

// Exec implements Querier.
func (db *DB) Exec(ctx context.Context, statement string, args ...any) error {
	return ChangeOr(ctx, db, nil, statement, args...)
}

func (db *DB) exec(ctx context.Context, statement string, args []any) (sql.Result, error) {
	return db.writers.ExecContext(ctx, statement, bind(args)...)
}

func (db *DB) query(ctx context.Context, statement string, args []any) (*sql.Rows, error) {
	pool := db.writers
	if strings.HasPrefix(strings.TrimSpace(statement), "SELECT") {
		pool = db.readers
	}
	return pool.QueryContext(ctx, statement, bind(args)...)
}

// Change runs a statement and counts the rows that it changed.
func Change(ctx context.Context, q Querier, statement string, args ...any) (int64, error) {
	result, err := q.exec(ctx, statement, args)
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
	return OneOr[T](ctx, q, ErrNotFound, statement, args...)
}

// OneOr is One with the caller's error, which may be nil, for when no row matches.
func OneOr[T any](ctx context.Context, q Querier, absent error, statement string, args ...any) (T, error) {
	all, err := All[T](ctx, q, statement, args...)
	return First(all, err, absent)
}

// First gives the first of what a query found, or its error, or absent if it found nothing.
func First[T any](all []T, err, absent error) (first T, _ error) {
	if err != nil || len(all) == 0 {
		return first, cmp.Or(err, absent)
	}
	return all[0], nil
}

// ChangeOr runs a statement, and gives the caller's error if it changed no row.
func ChangeOr(ctx context.Context, q Querier, unchanged error, statement string, args ...any) error {
	changed, err := Change(ctx, q, statement, args...)
	if err == nil && changed == 0 {
		return unchanged
	}
	return err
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
