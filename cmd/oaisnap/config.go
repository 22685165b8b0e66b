package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"oaisnap/pkg/config"
)

// configFlag adds --config to a command. The function that it returns loads the
// configuration, in which any dumps named as arguments replace those of the file.
func configFlag(cmd *cobra.Command) func(dumps []string) (*config.Config, error) {
	path := cmd.Flags().String("config", "", "read this `file` in place of "+config.Name)
	return func(dumps []string) (c *config.Config, err error) {
		if cmd.Flags().Changed("config") {
			c, err = config.Load(*path)
		} else if _, statErr := os.Lstat(config.Name); errors.Is(statErr, fs.ErrNotExist) {
			c = config.Default()
		} else {
			c, err = config.Load(config.Name)
		}
		if err == nil && len(dumps) > 0 {
			c.Dumps = dumps
		}
		return c, err
	}
}
