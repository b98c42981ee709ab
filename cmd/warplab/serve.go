package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"warplab/kernel/limits"
	"warplab/kernel/server"
	"warplab/kernel/terminal"
)

const (
	defaultPort   = 8642
	spareAttempts = 20 // ports after the default to try
	tokenVariable = "WARPLAB_TOKEN"
)

type serveOptions struct {
	server.Options
	ip                       string
	port                     int
	noBrowser, allowCompiler bool
	limits                   limits.Limits
}

func serveCommand() *cobra.Command {
	options := serveOptions{limits: limits.Limits{Memory: 3 << 30}}
	command := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Open notebooks in your browser, with no Jupyter",
		Long: `Serve the notebooks in DIR: a small editor for the browser, and Jupyter's API for
JupyterLab (--gateway-url) and VS Code.

With no DIR it serves the course, from warplab-course in your home folder.
Nothing outside the folder can be read or written. One token is one user.`,
		Example: `  warplab serve
  warplab serve . --allow-compiler
  warplab serve labs --port 9000 --token "$SECRET" --no-browser`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := options.prepare(args, command.Flags().Changed("memory")); err != nil {
				return err
			}
			listener, err := options.listen(command.Flags().Changed("port"))
			if err != nil {
				return err
			}
			defer listener.Close()
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return options.serve(ctx, listener, command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.IntVar(&options.port, "port", defaultPort, "the port; 0 picks a free one")
	flags.StringVar(&options.Token, "token", "", "the secret that clients must give (default $"+tokenVariable+", or a random one)")
	flags.BoolVar(&options.noBrowser, "no-browser", false, "only print the address")
	flags.BoolVar(&options.allowCompiler, "allow-compiler", false, "allow %%cuda cells, whose compiler can read files outside DIR")
	flags.StringVar(&options.ip, "ip", "127.0.0.1", "the `address` to listen on")
	flags.StringSliceVar(&options.Hosts, "allow-host", nil, "another `name` by which clients call this server")
	flags.StringSliceVar(&options.Origins, "allow-origin", nil, "another `site` whose pages may connect, such as https://lab.example.org")
	flags.IntVar(&options.Kernels.MaxKernels, "max-kernels", 128, "the most kernels that may run at once")
	flags.DurationVar(&options.Kernels.IdleTimeout, "idle-timeout", 2*time.Hour, "shut down a kernel that is idle for so long; 0 means never")
	addLimitFlags(flags, &options.limits)
	return command
}

// prepare completes the server's options.
func (o *serveOptions) prepare(args []string, memoryGiven bool) (err error) {
	if !memoryGiven && os.Getenv("MEM_LIMIT") != "" {
		o.limits.Memory = 0
	}
	if o.limits, err = o.limits.Resolve(); err != nil {
		return err
	}
	if o.Dir, err = folderOrCourse(args); err != nil {
		return err
	}
	if len(args) == 0 {
		_, _, err = copyCourse(o.Dir)
	} else if info, statErr := os.Stat(o.Dir); statErr != nil || !info.IsDir() {
		err = fmt.Errorf("%s is not a folder", args[0])
	}
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	o.Token = cmp.Or(o.Token, os.Getenv(tokenVariable), strings.ToLower(rand.Text()))
	o.Hosts = append(o.Hosts, o.ip)
	o.Kernels.Command = func(folder string) *exec.Cmd { return o.kernelProcess(program, folder) }
	o.CopyCourse = func(root *os.Root) error {
		_, _, err := addCourse(root)
		return err
	}
	return nil
}

func (o *serveOptions) kernelProcess(program, folder string) *exec.Cmd {
	args := append(limitArgs(o.limits), "--confine="+o.Dir, "--dir="+filepath.Join(o.Dir, folder))
	if !o.allowCompiler {
		args = append(args, "--no-compiler")
	}
	process := exec.Command(program, append([]string{"kernel", "--pipe"}, args...)...)
	process.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, tokenVariable+"=") || strings.HasPrefix(setting, profileVariable+"=")
	})
	process.Stderr = os.Stderr
	return process
}

// listen moves on from a default port that is taken, but not from one that was asked for.
func (o *serveOptions) listen(portGiven bool) (net.Listener, error) {
	for port := o.port; ; port++ {
		listener, err := net.Listen("tcp", net.JoinHostPort(o.ip, strconv.Itoa(port)))
		if err == nil || portGiven || port == o.port+spareAttempts {
			return listener, err
		}
	}
}

func (o *serveOptions) serve(ctx context.Context, listener net.Listener, out io.Writer) error {
	handler, err := server.New(o.Options)
	if err != nil {
		return err
	}
	defer handler.Close()
	address := *listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		fmt.Fprintln(out, "Other machines can connect, and the traffic is not encrypted: use a tunnel or a TLS proxy.")
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	page := "http://" + address.String() + "/"
	fmt.Fprintf(out, "Serving %s at\n\n    %s?token=%s\n\nPress Ctrl-C to stop.\n", o.Dir, page, url.QueryEscape(o.Token))
	if !o.noBrowser && terminal.Is(out) {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		// If no browser opens, the address is on screen.
		go func() { _ = browser.OpenURL(page + "?launch=" + handler.NewLaunchCode()) }()
	}
	web := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
	context.AfterFunc(ctx, func() { web.Close() })
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
