package io.pentacosm.gateway.cli;

import io.pentacosm.core.Account;
import io.pentacosm.gateway.admin.Messages;
import io.pentacosm.gateway.admin.Operation;
import io.pentacosm.gateway.admin.Operations;
import io.pentacosm.gateway.admin.Target;
import io.pentacosm.gateway.server.DataFolder;
import io.pentacosm.gateway.server.StoppedAccount;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.bson.BsonDocument;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = "Verify indexes, counts and the change feed against the items.",
        footer = {"", "Checks a running server, or the data folder of a stopped one. Exits with 1 if anything is wrong."
        })
final class CheckCommand implements Callable<Integer> {
    @Mixin
    private final ServerOptions server = new ServerOptions();

    private final Terminal terminal;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        BsonDocument report = server.idleFolder()
                .map(CheckCommand::checkStopped)
                .orElseGet(() -> server.connect().call(Operation.CHECK, Target.ACCOUNT, new BsonDocument()));
        List<String> problems = Messages.strings(report, "problems");
        PrintWriter out = terminal.text();
        problems.forEach(problem -> out.println(Terminal.oneLine(problem)));
        out.printf(
                "Checked %s in %s: %s.%n",
                ProgressBar.count(report.getNumber("items").longValue(), "item"),
                ProgressBar.count(report.getNumber("containers").longValue(), "container"),
                ProgressBar.count(problems.size(), "problem"));
        return problems.isEmpty() ? 0 : 1;
    }

    private static BsonDocument checkStopped(DataFolder folder) {
        try (Account account = StoppedAccount.open(folder)) {
            return Operations.check(account);
        }
    }
}
