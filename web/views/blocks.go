package views

import (
	"iter"
	"strings"
)

// The browser lays out a block of rows only when it comes near the screen.
const rowsPerBlock = 20

// Block is a run of rows, at most as many as the browser should lay out at once.
type Block struct {
	Rows    []*Row
	Help    string // what the rows share; "" if nothing
	Sharing []*Row // for the first block with this help: all the rows that it stands above
}

// Blocks cuts rows into blocks, starting a new one where their shared help changes.
func Blocks(rows []*Row) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for left := rows; len(left) > 0; {
			help, end := left[0].Field.SharedHelp, 1
			for end < len(left) && left[end].Field.SharedHelp == help {
				end++
			}
			for start := 0; start < end; start += rowsPerBlock {
				block := Block{Rows: left[start:min(start+rowsPerBlock, end)], Help: help}
				if start == 0 && help != "" {
					block.Sharing = left[:end]
				}
				if !yield(block) {
					return
				}
			}
			left = left[end:]
		}
	}
}

// Alone is the row as it stands without those that it shares help with, and so with that help as its own.
func (r *Row) Alone() *Row {
	row, field := *r, *r.Field
	row.Field, field.OwnHelp = &field, strings.TrimSpace(field.OwnHelp+"\n"+field.SharedHelp)
	return &row
}
