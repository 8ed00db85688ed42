package io.pentacosm.gateway.admin;

import io.pentacosm.core.Account;
import io.pentacosm.core.backup.CheckReport;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.host.AccountKey;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import org.bson.BsonDocument;

/** What each {@link Operation} does. All of them block. */
public final class Operations {
    private final Account account;
    private final Function<Call, BsonDocument> connections;

    /** The connection strings come from the server, which alone knows its ports. */
    public Operations(Account account, Function<Call, BsonDocument> connections) {
        this.account = account;
        this.connections = connections;
    }

    /** The same operations without HTTP, for the server's own use. */
    public Admin as(AccountKey key) {
        return (operation, target, arguments) -> run(new Call(operation, target, arguments, key, "localhost"));
    }

    /** Gives the numbers of {@code containers} and {@code items} read, and a list of {@code problems}. */
    public static BsonDocument check(Account account) {
        CheckReport report = account.check();
        return Messages.document(
                "containers", report.containers(), "items", report.items(), "problems", report.problems());
    }

    void backUp(OutputStream out) throws IOException {
        account.backUp(out);
    }

    BsonDocument run(Call call) {
        Target target = call.target();
        BsonDocument arguments = call.arguments();
        return switch (call.operation()) {
            case CONNECTIONS -> connections.apply(call);
            case CATALOG -> Overview.catalog(account);
            case PARTITIONS -> Overview.partitions(target.in(account));
            case VIEWS -> ItemViews.of(target.in(account), arguments);
            case NEIGHBOURS -> Neighbourhood.of(target.in(account), arguments);
            case EXPORT -> new Transfers(account).export(target, arguments);
            case CHECK -> check(account);
            case BACKUP -> throw CoreException.invalid("A backup is a stream, not a document.");
            case COPY -> new Copying(account).start(target, arguments);
            case COPY_PROGRESS -> new Copying(account).progress(target);
            case CREATE -> Creation.create(account, target, arguments);
            case BEGIN_IMPORT -> new Transfers(account).beginImport(target, arguments);
            case IMPORT -> new Transfers(account).write(target, arguments);
        };
    }
}
