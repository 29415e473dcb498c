//go:build !amd64 || purego

package memo

func (f *forest) joinAll(nodes []node, wanted []search) { f.joinAllPortable(nodes, wanted) }
