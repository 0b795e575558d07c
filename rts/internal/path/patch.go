package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// patchLabels numbers from 1 the parts of a small area that are joined within it.
type patchLabels [sectorSide][sectorSide]uint16

// labelPatch reads the area row by row. Each cell takes the label of the cell to its west or north
// that it is linked to, and where it is linked to both, their labels merge.
func (b *Board) labelPatch(area terrain.Rect, labels *patchLabels) (count uint16) {
	var merged [sectorSide*sectorSide + 1]uint16
	root := func(label uint16) uint16 {
		for merged[label] != label {
			label = merged[label]
		}
		return label
	}
	west, east, north, south := b.bitOf[1][0], b.bitOf[1][2], b.bitOf[0][1], b.bitOf[2][1]
	made := uint16(0)
	for y := max(area.Min.Y, 0); y <= min(area.Max.Y, b.Size-1); y++ {
		for x := max(area.Min.X, 0); x <= min(area.Max.X, b.Size-1); x++ {
			i, column, row, label := y*b.Size+x, x-area.Min.X, y-area.Min.Y, uint16(0)
			if column > 0 && b.exits[i]&west != 0 && b.exits[i-1]&east != 0 {
				label = labels[row][column-1]
			}
			if row > 0 && b.exits[i]&north != 0 && b.exits[i-b.Size]&south != 0 {
				above := root(labels[row-1][column])
				if label != 0 && label != above {
					label = root(label)
					merged[max(label, above)] = min(label, above)
				}
				label = root(above)
			}
			if label == 0 {
				made++
				label, merged[made] = made, made
			}
			labels[row][column] = label
		}
	}
	// A label merges into a lower one, so one pass upwards numbers them all.
	for label := uint16(1); label <= made; label++ {
		if merged[label] == label {
			count++
			merged[label] = count
		} else {
			merged[label] = merged[merged[label]]
		}
	}
	for row := range area.Max.Y - area.Min.Y + 1 {
		for column, label := range &labels[row] {
			labels[row][column] = merged[label]
		}
	}
	return count
}
