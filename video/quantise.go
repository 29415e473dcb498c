package video

// A quantiser picks a palette for too many colours. It counts them in small
// bins, then keeps cutting the cluster of bins with the largest squared error
// in two, at its mean along its widest channel. There is no dithering, which
// would speckle flat cells and spoil compression.
type quantiser struct {
	bins    []bin
	slot    []int32 // by key: one more than the place in bins, or 0
	palette []byte  // by key: the index in the latest palette
}

const binBits = 6 // for each channel

type bin struct {
	key    uint32
	pixels float64
	sum    [3]float64
}

func keyOf(c rgb) uint32 {
	const drop = 8 - binBits
	return uint32(c.channel(0)>>drop) | uint32(c.channel(1)>>drop)<<binBits | uint32(c.channel(2)>>drop)<<(2*binBits)
}

func (q *quantiser) reset() {
	if q.slot == nil {
		q.slot, q.palette = make([]int32, 1<<(3*binBits)), make([]byte, 1<<(3*binBits))
	}
	for _, b := range q.bins {
		q.slot[b.key] = 0
	}
	q.bins = q.bins[:0]
}

func (q *quantiser) count(c rgb, pixels int) {
	key := keyOf(c)
	if q.slot[key] == 0 {
		q.bins = append(q.bins, bin{key: key})
		q.slot[key] = int32(len(q.bins))
	}
	b := &q.bins[q.slot[key]-1]
	b.pixels += float64(pixels)
	b.sum[0] += float64(pixels * int(c.channel(0)))
	b.sum[1] += float64(pixels * int(c.channel(1)))
	b.sum[2] += float64(pixels * int(c.channel(2)))
}

// fill appends colours to palette until it is full or each bin has its own.
func (q *quantiser) fill(palette []rgb) []rgb {
	clusters := append(make([]cluster, 0, paletteSize), newCluster(q.bins))
	for len(palette)+len(clusters) < paletteSize {
		worst, most := 0, 0.0
		for i := range clusters {
			if clusters[i].squaredError > most {
				worst, most = i, clusters[i].squaredError
			}
		}
		if most == 0 {
			break
		}
		low, high := clusters[worst].split()
		clusters[worst] = low
		clusters = append(clusters, high)
	}
	for _, c := range clusters {
		for _, b := range c.bins {
			q.palette[b.key] = byte(len(palette))
		}
		palette = append(palette, rgb(c.mean[0]+0.5)|rgb(c.mean[1]+0.5)<<8|rgb(c.mean[2]+0.5)<<16)
	}
	return palette
}

// indexOf returns the palette index for a colour that was counted before fill.
func (q *quantiser) indexOf(c rgb) byte { return q.palette[keyOf(c)] }

type cluster struct {
	bins         []bin
	mean         [3]float64
	widest       int // the channel with the most error
	squaredError float64
}

func newCluster(bins []bin) cluster {
	c := cluster{bins: bins}
	var pixels float64
	for i := range bins {
		pixels += bins[i].pixels
	}
	most := 0.0
	for channel := range c.mean {
		var sum, spread float64
		for i := range bins {
			sum += bins[i].sum[channel]
		}
		mean := sum / pixels
		for i := range bins {
			distance := bins[i].sum[channel]/bins[i].pixels - mean
			// The conversion forbids a fused multiply-add, so all processors agree.
			spread += float64(bins[i].pixels * distance * distance)
		}
		if spread > most {
			c.widest, most = channel, spread
		}
		c.mean[channel] = mean
		c.squaredError += spread
	}
	return c
}

func (c cluster) split() (low, high cluster) {
	n := 0
	for i := range c.bins {
		if b := &c.bins[i]; b.sum[c.widest]/b.pixels < c.mean[c.widest] {
			*b, c.bins[n] = c.bins[n], *b
			n++
		}
	}
	return newCluster(c.bins[:n]), newCluster(c.bins[n:])
}
