package io.pentacosm.gateway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.gateway.admin.Admin;
import io.pentacosm.gateway.admin.Target;
import io.pentacosm.gateway.transfer.DecimalMark;
import io.pentacosm.gateway.transfer.Format;
import io.pentacosm.gateway.transfer.ImportOptions;
import io.pentacosm.gateway.transfer.Importer;
import io.pentacosm.gateway.transfer.Source;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Load JSON, JSON Lines, MongoDB Extended JSON or CSV into a running server.",
        footer = {
            "",
            "What is missing is created. A record replaces the item that has its key.",
            "Example: pentacosm import shop/orders orders.csv --partition-key /customer"
        })
final class ImportCommand implements Runnable {
    @Parameters(index = "0", paramLabel = Targets.LABEL, description = "Where the records go.")
    private String name = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "Or - for standard input.")
    private String file = "";

    @Option(
            names = "--partition-key",
            paramLabel = "PATH",
            split = ",",
            description = "For a container that has to be created. Default: /id")
    private List<String> partitionKey = new ArrayList<>();

    @Option(
            names = "--id",
            paramLabel = "FIELD",
            description = "Take each id from this field. Default: id or _id, or else a new one.")
    private @Nullable String idField;

    @Option(names = "--format", paramLabel = "FORMAT", description = "json, jsonl or csv. Default: as the file looks.")
    private @Nullable Format format;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8")
    private Charset encoding = UTF_8;

    @Option(names = "--allow-duplicates", description = "Let a record replace an earlier one with the same key.")
    private boolean allowDuplicates;

    @Option(names = "--plain", description = "JSON: keep objects such as {\"$$date\": ...} as they are.")
    private boolean plain;

    @Option(names = "--delimiter", paramLabel = "CHAR", description = "CSV: a character, or tab. Default: worked out.")
    private @Nullable String delimiter;

    @Option(
            names = "--header-line",
            paramLabel = "N",
            description = "CSV: the line of the header. Default: worked out.")
    private @Nullable Integer headerLine;

    @Option(names = "--decimal", paramLabel = "MARK", description = "CSV: point or comma. Default: worked out.")
    private @Nullable DecimalMark decimalMark;

    @Option(names = "--text", paramLabel = "COLUMN", description = "CSV: keep this column as text. May be repeated.")
    private List<String> textColumns = new ArrayList<>();

    @Mixin
    private final ServerOptions server = new ServerOptions();

    private final Terminal terminal;

    ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Target target = Targets.container(name);
        var options = new ImportOptions(
                partitionKey,
                idField,
                format,
                plain,
                allowDuplicates,
                delimiter(),
                headerLine,
                decimalMark,
                textColumns);
        Admin admin = server.connect();
        long count;
        try (var input = InputFile.named(file, terminal);
                var bar = new ProgressBar(terminal)) {
            count = Importer.run(admin, target, new Source(input.name(), input.path(), encoding), options, bar);
        }
        terminal.report("Imported %s into %s.".formatted(ProgressBar.count(count, "record"), target));
    }

    private @Nullable Character delimiter() {
        if (delimiter == null) {
            return null;
        }
        String character = delimiter.equals("tab") || delimiter.equals("\\t") ? "\t" : delimiter;
        if (!character.matches("[^\"\\r\\n]") || character.length() != 1) {
            throw CoreException.invalid("--delimiter must be one character other than a quote, or the word tab.");
        }
        return character.charAt(0);
    }
}
