//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/cluster"
	"github.com/formic-lab/formic/internal/version"
)

// accessFlags say how to reach a NATS server. They are plain strings, since the
// error of any other kind of flag would quote its value.
type accessFlags struct{ cluster.Access }

type accessFile struct {
	path        *string
	name, usage string
}

func (f *accessFlags) files() []accessFile {
	return []accessFile{
		{&f.Creds, "creds", "NATS credentials"},
		{&f.NKey, "nkey", "an nkey's seed"},
		{&f.CA, "ca", "the certificate that signed the server's"},
		{&f.Cert, "cert", "this client's certificate"},
		{&f.Key, "key", "that certificate's key"},
	}
}

// variable is the one that NATS's own tools read.
func (a accessFile) variable() string { return "NATS_" + strings.ToUpper(a.name) }

func (f *accessFlags) register(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&f.URL, "cluster", "", usage)
	_ = cmd.RegisterFlagCompletionFunc("cluster", cobra.NoFileCompletions) // the flag exists
	for _, file := range f.files() {
		cmd.Flags().StringVar(file.path, "cluster-"+file.name, "", fmt.Sprintf("a `FILE` of %s (or $%s)", file.usage, file.variable()))
	}
}

// check adds what the environment says, if there is a cluster.
func (f *accessFlags) check(cmd *cobra.Command) error {
	if !cmd.Flags().Changed("cluster") {
		for _, file := range f.files() {
			if *file.path != "" {
				return fmt.Errorf("--cluster-%s needs --cluster nats://HOST:PORT too", file.name)
			}
		}
		return nil
	}
	for _, file := range f.files() {
		*file.path = cmp.Or(*file.path, os.Getenv(file.variable()))
	}
	f.User, f.Password, f.Token = os.Getenv("NATS_USER"), os.Getenv("NATS_PASSWORD"), os.Getenv("NATS_TOKEN")
	if err := f.Check(); err != nil {
		return fmt.Errorf("--cluster: %w", err)
	}
	return nil
}

func (f *accessFlags) options(say func(string)) (cluster.Options, error) {
	identity, err := version.Identity()
	return cluster.Options{Access: f.Access, Version: identity, Say: say}, err
}

var secretAddress = regexp.MustCompile(`(?is)(nats|tls|wss?)://.*@`)

// guardSecrets refuses an address with a password anywhere but in --cluster, where it
// would be taken for a rule, a seed or a file, and quoted.
func guardSecrets(root *cobra.Command, args []string) error {
	cmd, _, _ := root.Find(args) // which returns the nearest command in any case
	wantsValue := func(i int) bool {
		if i < 0 {
			return false
		}
		flag := cmd.Flags().Lookup(strings.TrimPrefix(args[i], "--"))
		if len(args[i]) == 2 && args[i][0] == '-' {
			flag = cmd.Flags().ShorthandLookup(args[i][1:])
		}
		return args[i] == "--" || strings.HasPrefix(args[i], "-") && flag != nil && flag.NoOptDefVal == ""
	}
	for i, arg := range args {
		inPlace := strings.HasPrefix(arg, "--cluster=") && !wantsValue(i-1) || i > 0 && args[i-1] == "--cluster" && !wantsValue(i-2)
		if secretAddress.MatchString(arg) && !inPlace {
			return errors.New("a server's address is out of place: write it after --cluster, and give each flag before that its value")
		}
	}
	return nil
}
