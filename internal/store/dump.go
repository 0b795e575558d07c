package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A table is dumped as lines of JSON: its columns' names, then one array for each row. The form is
// the same for both databases, so either can load the other's.

const versionTable = "goose_db_version"

// Dump writes every table as it stood at one moment, and gives the version of the schema.
func (db *DB) Dump(ctx context.Context, create func(table string) (io.Writer, error)) (schema int64, err error) {
	err = db.Snapshot(ctx, func(q Querier) error {
		schema, err = db.dump(ctx, q, create)
		return err
	})
	return schema, err
}

func (db *DB) dump(ctx context.Context, tx Querier, create func(table string) (io.Writer, error)) (schema int64, err error) {
	tables, err := db.tables(ctx, tx)
	if err != nil {
		return 0, err
	}
	for _, table := range tables {
		w, err := create(table)
		if err == nil {
			err = dumpTable(ctx, tx, table, json.NewEncoder(w))
		}
		if err != nil {
			return 0, fmt.Errorf("table %s: %w", table, err)
		}
	}
	return One[int64](ctx, tx, `SELECT MAX(version_id) FROM `+versionTable)
}

// tables are in the order of their creation, in which a table follows those that it refers to.
func (db *DB) tables(ctx context.Context, q Querier) ([]string, error) {
	query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> $1 ORDER BY rowid`
	if db.postgres {
		query = `SELECT relname FROM pg_class WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) AND relname <> $1 ORDER BY oid`
	}
	return All[string](ctx, q, query, versionTable)
}

// cells gives a query's columns, and for each a place that takes its type or NULL.
func cells(rows *sql.Rows) (names []string, places []any, err error) {
	columns, err := rows.ColumnTypes()
	for _, column := range columns {
		var place any = new(*string)
		switch column.DatabaseTypeName() {
		case "BIGINT", "INTEGER", "INT8", "INT4":
			place = new(*int64)
		case "BOOLEAN", "BOOL":
			place = new(*bool)
		case "DOUBLE PRECISION", "FLOAT8":
			place = new(*float64)
		case "BYTEA":
			place = new(blob)
		}
		names, places = append(names, column.Name()), append(places, place)
	}
	return names, places, err
}

// blob is nil for NULL alone, where SQLite's driver also gives nil for no bytes.
type blob []byte

func (b *blob) Scan(column any) error {
	switch content := column.(type) {
	case []byte:
		*b = append(blob{}, content...)
	case string:
		*b = append(blob{}, content...)
	default:
		*b = nil
	}
	return nil
}

func (b blob) Value() (driver.Value, error) {
	if b == nil {
		return nil, nil
	}
	return []byte(b), nil
}

func dumpTable(ctx context.Context, tx Querier, table string, out *json.Encoder) error {
	rows, err := tx.query(ctx, `SELECT * FROM "`+table+`"`, nil)
	if err != nil {
		return err
	}
	defer rows.Close()
	names, places, err := cells(rows)
	if err == nil {
		err = out.Encode(names)
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(places...); err == nil {
			err = out.Encode(places)
		}
	}
	return errors.Join(err, rows.Err())
}

// OpenEmpty opens a database that holds no row, and brings it to that version of the schema.
func OpenEmpty(ctx context.Context, location string, schema int64) (*DB, error) {
	db, err := connect(location)
	if err != nil {
		return nil, err
	}
	if err := db.prepareEmpty(ctx, schema); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) prepareEmpty(ctx context.Context, schema int64) error {
	provider, err := db.migrator()
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if schema > known {
		return fmt.Errorf("the backup's schema is version %d, newer than this program's %d: upgrade rejeu", schema, known)
	}
	tables, err := db.tables(ctx, db)
	if err != nil {
		return err
	}
	for _, table := range tables {
		used, err := One[bool](ctx, db, `SELECT EXISTS (SELECT 1 FROM "`+table+`")`)
		if err != nil {
			return err
		}
		if used || current > schema {
			return errors.New("the database is already in use: restore into a new data folder, or an empty database")
		}
	}
	_, err = provider.UpTo(ctx, schema)
	return err
}

// Load fills every table from a dump, or none.
func (db *DB) Load(ctx context.Context, open func(table string) (io.ReadCloser, error)) error {
	return db.Tx(ctx, func(tx *Tx) error {
		tables, err := db.tables(ctx, tx)
		if err != nil {
			return err
		}
		for _, table := range tables {
			dump, err := open(table)
			if err == nil {
				err = errors.Join(loadTable(ctx, tx, table, json.NewDecoder(dump)), dump.Close())
			}
			if err != nil {
				return fmt.Errorf("table %s: %w", table, err)
			}
		}
		return nil
	})
}

func emptyCells(ctx context.Context, tx *Tx, table string) ([]string, []any, error) {
	rows, err := tx.query(ctx, `SELECT * FROM "`+table+`" LIMIT 0`, nil)
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	names, places, err := cells(rows)
	return names, places, errors.Join(err, rows.Err())
}

func loadTable(ctx context.Context, tx *Tx, table string, in *json.Decoder) error {
	names, places, err := emptyCells(ctx, tx, table)
	if err != nil {
		return err
	}
	var dumped []string
	if err := in.Decode(&dumped); err != nil {
		return err
	}
	if !slices.Equal(dumped, names) {
		return fmt.Errorf("the backup's columns are not %s", strings.Join(names, ", "))
	}
	marks, _ := In(1, names)
	for {
		var row []json.RawMessage
		if err := in.Decode(&row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if len(row) != len(places) {
			return fmt.Errorf("a row has %d values, not %d", len(row), len(places))
		}
		for i, value := range row {
			if err := json.Unmarshal(value, places[i]); err != nil {
				return err
			}
		}
		if err := tx.Exec(ctx, `INSERT INTO "`+table+`" VALUES (`+marks+`)`, places...); err != nil {
			return err
		}
	}
}
