package video

import "slices"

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
	pixels int64
	sum    [3]int64
}

func (b *bin) mean(channel int) float64 { return float64(b.sum[channel]) / float64(b.pixels) }

func keyOf(c rgb) uint32 {
	const drop, mask = 8 - binBits, 1<<binBits - 1
	return uint32(c>>drop&mask | c>>(2*drop)&(mask<<binBits) | c>>(3*drop)&(mask<<(2*binBits)))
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

func (q *quantiser) count(runs []run) {
	for _, r := range runs {
		key, pixels := keyOf(r.ink), int64(r.right-r.left)
		if q.slot[key] == 0 {
			q.bins = append(q.bins, bin{key: key})
			q.slot[key] = int32(len(q.bins))
		}
		b := &q.bins[q.slot[key]-1]
		b.pixels += pixels
		b.sum[0] += pixels * int64(r.ink.channel(0))
		b.sum[1] += pixels * int64(r.ink.channel(1))
		b.sum[2] += pixels * int64(r.ink.channel(2))
	}
}

// fill appends colours to palette until it is full or each bin has its own.
func (q *quantiser) fill(palette []rgb) []rgb {
	var clusters [paletteSize]cluster
	// A knockout finds the first cluster with the most error. Places 2i and 2i+1 meet at place i.
	winners := slices.Repeat([]uint8{paletteSize - 1}, 2*paletteSize) // which is empty to the last
	put := func(i int, c cluster) {
		clusters[i], winners[paletteSize+i] = c, uint8(i)
		for at := (paletteSize + i) / 2; at > 0; at /= 2 {
			winner, rival := winners[2*at], winners[2*at+1]
			if clusters[rival].squaredError > clusters[winner].squaredError {
				winner = rival
			}
			winners[at] = winner
		}
	}
	put(0, newCluster(q.bins))
	n := 1
	for ; len(palette)+n < paletteSize && clusters[winners[1]].squaredError > 0; n++ {
		low, high := clusters[winners[1]].split()
		put(int(winners[1]), low)
		put(n, high)
	}
	for _, c := range clusters[:n] {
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
	var pixels int64
	for i := range bins {
		pixels += bins[i].pixels
	}
	most := 0.0
	for channel := range c.mean {
		var sum int64
		for i := range bins {
			sum += bins[i].sum[channel]
		}
		mean, spread := float64(sum)/float64(pixels), 0.0
		for i := range bins {
			distance := bins[i].mean(channel) - mean
			// The conversion forbids a fused multiply-add, so all processors agree.
			spread += float64(float64(bins[i].pixels) * distance * distance)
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
		if b := &c.bins[i]; b.mean(c.widest) < c.mean[c.widest] {
			*b, c.bins[n] = c.bins[n], *b
			n++
		}
	}
	return newCluster(c.bins[:n]), newCluster(c.bins[n:])
}
