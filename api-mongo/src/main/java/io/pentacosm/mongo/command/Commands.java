package io.pentacosm.mongo.command;

import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.mongo.auth.Credentials;
import io.pentacosm.mongo.cursor.Cursors;
import io.pentacosm.mongo.request.CommandTable;

/** Every command that the server knows. */
public final class Commands {
    private Commands() {}

    public static CommandTable table(AccountKeys keys, Cursors cursors) {
        CommandTable table = new CommandTable();
        LoginCommands login = new LoginCommands(new Credentials(keys));
        login.addTo(table);
        new HandshakeCommands(login).addTo(table);
        new DiagnosticCommands().addTo(table);
        new ListCommands(cursors).addTo(table);
        new CollectionCommands().addTo(table);
        new ReadCommands(cursors).addTo(table);
        new AggregateCommand(cursors).addTo(table);
        new CursorCommands(cursors).addTo(table);
        new WriteCommands().addTo(table);
        new CosmosCommands().addTo(table);
        Shortcuts.addTo(table);
        return table;
    }
}
