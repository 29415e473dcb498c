package stage

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
)

// exportJob names the work of an export, and the place of its problems on the page.
const exportJob = "export"

func (s *session) offered(exports []Export) []Export {
	return slices.DeleteFunc(slices.Clone(exports), func(e Export) bool { return e.FFmpeg && !s.runner.HasFFmpeg() })
}

// command returns the chosen export, and its command. If that is not on offer, it takes the first
// of the same format, as when a room renames its files, or else the first of all.
func (s *session) command(offered []Export) (file string, c Command, err error) {
	if len(offered) == 0 {
		return "", c, errors.New("there is nothing to export yet")
	}
	chosen := slices.IndexFunc(offered, func(e Export) bool { return e.File == s.export })
	if chosen < 0 {
		chosen = slices.IndexFunc(offered, func(e Export) bool { return path.Ext(e.File) == path.Ext(s.export) })
	}
	file = offered[max(0, chosen)].File
	c, err = s.history.Command(file)
	return file, c, err
}

// startExport runs the chosen command, or sends just the one of its inputs that is named.
func (s *session) startExport(only string) error {
	_, command, err := s.command(s.offered(s.history.Panel().Exports))
	if err != nil {
		return err
	}
	var inputs []Document
	for _, input := range command.Inputs {
		if only != "" && input.Name != only {
			continue
		}
		var data bytes.Buffer
		if err := input.Write(&data); err != nil {
			return err
		}
		if only != "" {
			s.download(Document{input.Name, data.Bytes()})
		}
		inputs = append(inputs, Document{input.Name, data.Bytes()})
	}
	if only != "" {
		return nil
	}
	s.Go(exportJob, func(ctx context.Context) func() error {
		result, err := s.runner.Run(ctx, command.Args, inputs)
		return func() error {
			if err == nil {
				s.download(result)
			}
			return err
		}
	})
	return nil
}

func (s *session) download(d Document) { s.send(reply{Kind: "download", Name: d.Name}, d.Data) }

// HasFFmpeg implements [Host].
func (s *session) HasFFmpeg() bool { return s.runner.HasFFmpeg() }
