// Package formic is the root of a library for ants and other cellular automata. It has no code: the
// work is in the packages below it, and the program is cmd/formic.
//
// A rule and a start go into an engine, its cells go to a picture, and pictures go to a file:
//
//   - Engines: ant, life, graph, level/cave, level/maze, colony, live, shape and music.
//     They know no files or clocks, check their arguments first, and take a seed and a context.
//   - Pictures and formats: ant/view, level/export, picture and pattern, on images and writers.
//   - Files: output writes pictures, films and levels, whole or not at all.
//   - Seeds: seed.Of gives the number that the program's --seed gives for a text.
//
// docs/go.md in the repository has a first program, and a map of every package.
package formic
