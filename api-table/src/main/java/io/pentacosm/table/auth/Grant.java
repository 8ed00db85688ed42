package io.pentacosm.table.auth;

import io.pentacosm.core.host.Access;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.edm.EntityKey;
import io.pentacosm.table.odata.Filter;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.ErrorCode;
import java.util.function.Consumer;
import org.bson.BsonString;

/**
 * What a request's credential allows.
 *
 * @param access of the account key that signed it
 * @param scope throws if a call is beyond what was signed
 * @param keyRange the entities within reach, as a filter on the two keys
 */
public record Grant(Access access, Consumer<Call> scope, Filter keyRange) {
    static Grant wholeAccount(Access access) {
        return new Grant(access, call -> {}, Filter.everything());
    }

    public void require(Call call) {
        if (access == Access.READ_ONLY && call.operation().writes()) {
            throw ErrorCode.AUTHORIZATION_PERMISSION_MISMATCH.because("This request is signed with a read-only key.");
        }
        scope.accept(call);
    }

    public void require(EntityKey key) {
        if (!keyRange.matches(
                name -> new BsonString(name.equals(Entity.ROW_KEY) ? key.rowKey() : key.partitionKey()))) {
            throw ErrorCode.AUTHORIZATION_FAILURE.because("The entity is outside the signature's key range.");
        }
    }
}
