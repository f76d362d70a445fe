// Command oap is the Windhover server and its tools.
package main

import (
	"context"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve       serveCommand       `cmd:"" default:"withargs" help:"Run the server. This is the default."`
	Demo        demoCommand        `cmd:"" help:"Run the server with a made-up shop that sends it traffic."`
	CheckConfig checkConfigCommand `cmd:"" help:"Say what a configuration folder, such as an existing OAP's, would do here."`
	Export      exportCommand      `cmd:"" help:"Write all stored data to a folder, as a backup or to change storage."`
	Import      importCommand      `cmd:"" help:"Add the data of an export to a store."`
	OAL         oalCommands        `cmd:"" name:"oal" help:"Work with OAL rule files."`

	LogLevel slog.Level `default:"info" placeholder:"LEVEL" help:"Least level to log: debug, info, warn or error."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once, which loses nothing

	var cli commands
	command := kong.Parse(&cli,
		kong.Name("oap"), kong.Description("Windhover, an APM backend for SkyWalking's agents."),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.BindTo(os.Stdout, (*io.Writer)(nil)))
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: cli.LogLevel}))
	command.FatalIfErrorf(command.Run(log))
}
