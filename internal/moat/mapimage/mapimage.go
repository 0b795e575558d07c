// Package mapimage draws a Moat map from above, for previews and thumbnails.
package mapimage

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/rejeu/rejeu/rts"
)

type tint struct{ red, green, blue float64 }

// By biome: clearing, woodland, highland, volcanic.
var (
	soils   = [4]tint{{150, 178, 92}, {92, 146, 84}, {158, 152, 122}, {122, 96, 88}}
	forests = [4]tint{{58, 116, 54}, {28, 88, 54}, {52, 96, 72}, {74, 70, 44}}
)

var (
	water    = tint{62, 132, 200}
	lava     = tint{244, 104, 28}
	quarry   = tint{214, 216, 226}
	obsidian = tint{44, 34, 60}
	crag     = tint{128, 116, 108}
	snow     = tint{240, 238, 232}
	markers  = []color.RGBA{
		{40, 90, 230, 255}, {220, 40, 40, 255}, {245, 205, 40, 255}, {150, 60, 200, 255},
		{30, 200, 200, 255}, {250, 130, 30, 255}, {240, 120, 190, 255}, {30, 30, 30, 255},
	}
)

// Draw paints ground, which is in rows of size cells, with scale pixels to a cell. Light falls
// from the north-west, and each start is a coloured square.
func Draw(size int, ground []rts.Ground, starts []rts.Cell, scale int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, size*scale, size*scale))
	fill := func(x, y, cells int, paint color.RGBA) {
		draw.Draw(picture, image.Rect(x*scale, y*scale, (x+cells)*scale, (y+cells)*scale), image.NewUniform(paint), image.Point{}, draw.Src)
	}
	altitude := func(x, y int) float64 {
		return float64(ground[min(max(y, 0), size-1)*size+min(max(x, 0), size-1)].Altitude)
	}
	for i, cell := range ground {
		x, y, here := i%size, i/size, float64(cell.Altitude)
		west, east, north, south := altitude(x-1, y), altitude(x+1, y), altitude(x, y-1), altitude(x, y+1)
		paint, light := surface(cell), 0.8+here*0.018
		if cell.Fluid != rts.Dry {
			light = 0.92 + here*0.02
		} else {
			light += min(max((east-west+south-north)*0.05, -0.35), 0.2)
			if here-min(west, east, north, south) > 1 {
				paint, light = paint.towards(crag, 0.7), light*0.72
			}
		}
		fill(x, y, 1, paint.lit(light))
	}
	for i, start := range starts {
		fill(start.X-3, start.Y-3, 6, color.RGBA{255, 255, 255, 255})
		fill(start.X-2, start.Y-2, 4, markers[i%len(markers)])
	}
	return picture
}

// Preview draws a map whose starts are not dealt yet, so all have the same mark.
func Preview(generated *rts.Map) *image.RGBA {
	const leastPixels = 256
	scale := (leastPixels + generated.Size - 1) / generated.Size
	picture := Draw(generated.Size, generated.Ground, nil, scale)
	radius := generated.Size * scale / 36
	for _, start := range generated.Starts {
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				switch squared := x*x + y*y; {
				case 2*squared < radius*radius:
					picture.Set(start.X*scale+x, start.Y*scale+y, color.White)
				case squared < radius*(radius+1):
					picture.Set(start.X*scale+x, start.Y*scale+y, color.Black)
				}
			}
		}
	}
	return picture
}

func surface(cell rts.Ground) tint {
	switch {
	case cell.Fluid == rts.Water:
		return water
	case cell.Fluid == rts.Lava:
		return lava
	case cell.Cover == rts.Forest:
		return forests[cell.Biome]
	case cell.Cover == rts.Quarry:
		return quarry
	case cell.Cover != rts.Soil:
		return obsidian
	}
	height := float64(cell.Altitude)
	return soils[cell.Biome].towards(crag, (height-17)/6).towards(snow, (height-25)/8)
}

func (t tint) towards(other tint, share float64) tint {
	share = min(max(share, 0), 1)
	return tint{t.red + (other.red-t.red)*share, t.green + (other.green-t.green)*share, t.blue + (other.blue-t.blue)*share}
}

func (t tint) lit(light float64) color.RGBA {
	channel := func(value float64) uint8 { return uint8(min(value*light, 255)) }
	return color.RGBA{channel(t.red), channel(t.green), channel(t.blue), 255}
}
