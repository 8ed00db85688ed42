package io.pentacosm.gateway.cli;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.StoreOpenException;
import io.pentacosm.gateway.server.StartException;
import java.util.Objects;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The table of commands, and how their failures are reported. */
@Command(
        name = "pentacosm",
        description = "Azure Cosmos DB's five APIs (NoSQL, MongoDB, Cassandra, Gremlin, Table) over the same data.",
        mixinStandardHelpOptions = true,
        versionProvider = Commands.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100)
public final class Commands {
    private static final int FAILED = 1;
    private static final int MISUSED = 2;
    private static final Pattern URL_PASSWORD =
            Pattern.compile("(postgres(?:ql)?:/+[^\\s:/@]*:)(?!PASSWORD@)\\S*(?=@)|([?&]\\w*password=)[^\\s&]*");

    private Commands() {}

    /** Runs one command and returns its exit status. */
    public static int run(Terminal terminal, String... arguments) {
        CommandLine commands = new CommandLine(new Commands())
                .addSubcommand(new ServeCommand(terminal))
                .addSubcommand(new CreateCommand(terminal))
                .addSubcommand(new ImportCommand(terminal))
                .addSubcommand(new ExportCommand(terminal))
                .addSubcommand(new CopyCommand(terminal))
                .addSubcommand(new BackupCommand(terminal))
                .addSubcommand(new RestoreCommand(terminal))
                .addSubcommand(new CheckCommand(terminal))
                .addSubcommand(new MoveCommand(terminal))
                .addSubcommand(new PrepareCommand())
                .addSubcommand("completion", completion())
                .addSubcommand(new CommandLine.HelpCommand())
                .setOut(terminal.text())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((misuse, given) -> reportMisuse(misuse))
                .setExecutionExceptionHandler((failure, command, parsed) -> reportFailure(failure, command));
        try {
            return commands.execute(new Environment(terminal.environment()).complete(commands, arguments));
        } catch (ParameterException misuse) {
            return reportMisuse(misuse);
        }
    }

    private static CommandLine completion() {
        var command = new CommandLine(new AutoComplete.GenerateCompletion());
        command.getCommandSpec()
                .usageMessage()
                .description("Print a completion script for bash and zsh.", "Use: source <(pentacosm completion)");
        return command;
    }

    private static int reportMisuse(ParameterException misuse) {
        CommandLine command = misuse.getCommandLine();
        if (command.getParent() == null && !(misuse instanceof UnmatchedArgumentException)) {
            command.usage(command.getErr());
            return MISUSED;
        }
        command.getErr()
                .printf(
                        "pentacosm: %s. See '%s --help'.%n",
                        withoutPasswords(misuse), command.getCommandSpec().qualifiedName());
        return MISUSED;
    }

    /** A message may quote an argument, and a store's URL may have been given in the wrong place. */
    private static String withoutPasswords(Exception failure) {
        return URL_PASSWORD.matcher(String.valueOf(failure.getMessage())).replaceAll("$1$2...");
    }

    /** A failure that the user can put right takes one line. Any other is a bug, and keeps its stack trace. */
    private static int reportFailure(Exception failure, CommandLine command) throws Exception {
        if (failure instanceof StartException
                || failure instanceof CoreException
                || failure instanceof StoreOpenException) {
            command.getErr().println("pentacosm: " + Terminal.oneLine(withoutPasswords(failure)));
            return FAILED;
        }
        throw failure;
    }

    static final class Version implements CommandLine.IVersionProvider {
        static String number() {
            return Objects.requireNonNullElse(Commands.class.getPackage().getImplementationVersion(), "(unpackaged)");
        }

        @Override
        public String[] getVersion() {
            return new String[] {"pentacosm " + number()};
        }
    }
}
