package shaperoom

import (
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
)

func TestKeptLinks(t *testing.T) {
	roomtest.CheckPins(t, quick, "x.png", []roomtest.Pin{
		{Link: "", Back: "", Command: "formic shape bridge --size 140 --volume 0.3 -o x.png"},
		{
			Link:    "problem=mbb&size=60&volume=50%",
			Back:    "problem=mbb&size=60&volume=0.5",
			Command: "formic shape -o x.png",
		},
		{
			Link:    "problem=Cantilever&size=24x12&show=stress&iteration=6",
			Back:    "problem=cantilever&size=24x12&show=stress&iteration=6",
			Command: "formic shape cantilever --size 24x12 --volume 0.35 --iterations 6 -o x.png",
		},
		{
			Link:    "problem=shelf&size=40",
			Back:    "problem=shelf&size=40",
			Command: "formic shape problem.toml --size 40 --volume 0.35 -o x.png",
		},
		{
			Link:    "neighbourhood=extended&iterations=200",
			Back:    "neighbourhood=extended",
			Command: "formic shape bridge --size 140 --volume 0.3 --neighbourhood extended -o x.png",
		},
		{
			Link:    "method=simp&iterations=200",
			Back:    "method=simp&iterations=200",
			Command: "formic shape bridge --size 140 --volume 0.3 --method simp --iterations 200 -o x.png",
		},
		{
			Link:    "iterations=500&method=SIMP&filter=sensitivity",
			Back:    "method=simp",
			Command: "formic shape bridge --size 140 --volume 0.3 --method simp -o x.png",
		},
		{
			Link:    "neighbourhood=von-neumann&min-member=4&filter=density&radius=1.5",
			Back:    "method=simp&filter=density&radius=1.5",
			Command: "formic shape bridge --size 140 --volume 0.3 --method simp --filter density --radius 1.5 -o x.png",
		},
		{
			Link:    "filter=density&method=hca&radius=2&min-member=3",
			Back:    "min-member=3",
			Command: "formic shape bridge --size 140 --volume 0.3 --min-member 3 -o x.png",
		},
		{
			Link:    "method=simp&radius=3&neighbourhood=moore",
			Back:    "",
			Command: "formic shape bridge --size 140 --volume 0.3 -o x.png",
		},
		{
			Link:    "radius=2&radius=0&min-member=1",
			Back:    "",
			Command: "formic shape bridge --size 140 --volume 0.3 -o x.png",
		},
		{
			Link: "problem=l-bracket&size=20&material=steel&thickness=6&force=2 kN",
			Back: "problem=l-bracket&drawing=XIwxbsMwDEV3noKbF0OgPRhddBJCg2DTlVDJMiS2RW4fKEASI-Mj_3t_UlssB1qc4D9uGt" +
				"DiTIYgSPwO-qRVUuobQ6Ahrj-HtIYWF0MAnL1KjT45OHwWtDg0FUkDALPkU2_OwV5LRov8ZWhEMuRAS-deH3Ga-wWY2-95lq" +
				"oXgT6EdwCYU_Gbc-D1klr6by91lZc-Ez2MewAAAP__",
			Command: "formic shape problem.toml --volume 0.35 -o x.png",
		},
		{
			Link: "drawing=K89MKcmwteTKSM1MzyixNeMqLi0oyC8qsY2uTk1JT7VVz0lNK1GvjeXKyU9MAQomAmUsdYxjddLyi5JTbaMNdAxj" +
				"a2MB&volume=0.4&size=18",
			Back: "drawing=FMoxCsMwDEbhXaf4tyzFKBQKGXwSoyHUSmwIVXDU9vpB63vfT8fV7YOMmf69ekPGkpia9r05Ml6JiUq5vudpw0VI" +
				"667ImA7dfIp12FpFaA1dlsQPPBMLbTbeAQtHmiPdAQAA__8&size=18&volume=0.4",
			Command: "formic shape problem.toml --size 18 --volume 0.4 -o x.png",
		},
		{
			Link:    "tool=erase&roller=x&area=disc&spread=on&alone=on",
			Back:    "",
			Command: "formic shape bridge --size 140 --volume 0.3 -o x.png",
		},
	})
}
