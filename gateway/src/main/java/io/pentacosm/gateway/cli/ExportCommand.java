package io.pentacosm.gateway.cli;

import io.pentacosm.gateway.admin.Admin;
import io.pentacosm.gateway.admin.Target;
import io.pentacosm.gateway.transfer.Exporter;
import io.pentacosm.gateway.transfer.Format;
import io.pentacosm.gateway.transfer.Progress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a container of a running server as JSON Lines, JSON or CSV.",
        footer = {"", "Importing the result gives back every type.", "Example: pentacosm export shop/orders orders.csv"
        })
final class ExportCommand implements Runnable {
    @Parameters(index = "0", paramLabel = Targets.LABEL, description = "The container to write.")
    private String name = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "Default: standard output.")
    private String file = OutputFile.STANDARD_OUTPUT;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "jsonl, json, csv or tsv. Default: by the file's extension, or else jsonl.")
    private @Nullable Format format;

    @Option(names = "--plain", description = "Write only JSON's own types: dates as text, and so on.")
    private boolean plain;

    @Mixin
    private final ServerOptions server = new ServerOptions();

    private final Terminal terminal;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Target target = Targets.container(name);
        Format chosen = format != null ? format : Format.ofFile(file).orElse(Format.JSONL);
        Admin admin = server.connect();
        // A bar would be drawn among the records.
        boolean quiet = terminal.interactive() && file.equals(OutputFile.STANDARD_OUTPUT);
        long count;
        try (var bar = new ProgressBar(terminal)) {
            var exporter = new Exporter(admin, target, plain, quiet ? Progress.NONE : bar);
            count = OutputFile.write(file, terminal, out -> exporter.writeTo(out, chosen));
        }
        terminal.report("Exported %s from %s.".formatted(ProgressBar.count(count, "record"), target));
    }
}
