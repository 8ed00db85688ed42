package io.pentacosm.table.auth;

import static com.google.common.base.Strings.nullToEmpty;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.table.edm.DateTimes;
import io.pentacosm.table.edm.Entity;
import io.pentacosm.table.odata.Filter;
import io.pentacosm.table.odata.Operator;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.Operation;
import io.pentacosm.table.wire.Resource;
import io.pentacosm.table.wire.TableRequest;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bson.BsonString;

/** A table SAS or an account SAS, in a request's query string. */
record SharedAccessSignature(TableRequest request, Function<String, List<String>> tablesOfDatabase) {
    private static final String FIRST_VERSION_WITH_ENCRYPTION_SCOPE = "2020-12-06";

    Grant verify(AccountKeys keys, Instant now, Authenticator.Peer peer) {
        boolean forTable = !field("tn").isEmpty();
        Access access = keys.bySignature(forTable ? tableStringToSign() : accountStringToSign(), field("sig"));
        if (access == null) {
            throw Authenticator.failed("the shared access signature does not match");
        }
        if (!field("si").isEmpty()) {
            throw Authenticator.failed("stored access policies are not supported");
        }
        checkTime(now);
        checkPeer(peer);
        return forTable
                ? new Grant(access, this::checkTableScope, keyRange())
                : new Grant(access, this::checkAccountScope, Filter.everything());
    }

    private String tableStringToSign() {
        String resource = "/table/" + AccountKeys.ACCOUNT_NAME + "/" + lowerCase(field("tn"));
        return lines("sp", "st", "se") + "\n" + resource + "\n"
                + lines("si", "sip", "spr", "sv", "spk", "srk", "epk", "erk");
    }

    private String accountStringToSign() {
        String scope = field("sv").compareTo(FIRST_VERSION_WITH_ENCRYPTION_SCOPE) < 0 ? "" : field("ses") + "\n";
        return AccountKeys.ACCOUNT_NAME + "\n" + lines("sp", "ss", "srt", "st", "se", "sip", "spr", "sv") + "\n"
                + scope;
    }

    private void checkTime(Instant now) {
        try {
            boolean early = !field("st").isEmpty() && now.isBefore(DateTimes.parse(field("st")));
            if (early || now.isAfter(DateTimes.parse(field("se")))) {
                throw Authenticator.failed("the shared access signature is not valid at this time");
            }
        } catch (IllegalArgumentException malformed) {
            throw Authenticator.failed("the shared access signature's start or expiry is not a time");
        }
    }

    private void checkPeer(Authenticator.Peer peer) {
        if (field("spr").equals("https") && !peer.encrypted()) {
            throw ErrorCode.AUTHORIZATION_PROTOCOL_MISMATCH.because("The shared access signature requires HTTPS.");
        }
        if (!field("sip").isEmpty() && !within(Splitter.on('-').splitToList(field("sip")), peer.address())) {
            throw ErrorCode.AUTHORIZATION_SOURCE_I_P_MISMATCH.because(
                    "This request is not authorized to perform this operation using this source IP " + peer.address()
                            + ".");
        }
    }

    private static boolean within(List<String> range, String address) {
        if (!range.stream().allMatch(InetAddresses::isInetAddress) || !InetAddresses.isInetAddress(address)) {
            return false;
        }
        byte[] first = InetAddresses.forString(range.get(0)).getAddress();
        byte[] last = InetAddresses.forString(range.get(range.size() - 1)).getAddress();
        byte[] peer = InetAddresses.forString(address).getAddress();
        return peer.length == first.length
                && Arrays.compareUnsigned(first, peer) <= 0
                && Arrays.compareUnsigned(peer, last) <= 0;
    }

    /**
     * The signed name is in lower case and names no database. So that it still means one table, it means one in the
     * default database unless it reads {@code database/table}, and none if two tables differ only in case.
     */
    private void checkTableScope(Call call) {
        if (call.operation() == Operation.BATCH) {
            return;
        }
        if (!isOnEntities(call) || !isSignedName(call.resource().database(), call.table())) {
            throw ErrorCode.AUTHORIZATION_FAILURE.because("The shared access signature does not cover this resource.");
        }
        String database = call.resource().database();
        if (tablesOfDatabase.apply(database).stream()
                        .filter(table -> isSignedName(database, table))
                        .count()
                > 1) {
            throw ErrorCode.AUTHORIZATION_FAILURE.because(
                    "A shared access signature cannot tell apart tables whose names differ only in case.");
        }
        checkPermissions(call.operation());
    }

    private boolean isSignedName(String database, String table) {
        String name = database.equals(Resource.DEFAULT_DATABASE) ? table : database + "/" + table;
        return lowerCase(name).equals(lowerCase(field("tn")));
    }

    private void checkAccountScope(Call call) {
        if (!field("ss").contains("t")) {
            throw ErrorCode.AUTHORIZATION_SERVICE_MISMATCH.because(
                    "The shared access signature does not cover the Table service.");
        }
        if (call.operation() == Operation.BATCH) {
            return;
        }
        if (!field("srt").contains(isOnEntities(call) ? "o" : "c")) {
            throw ErrorCode.AUTHORIZATION_RESOURCE_TYPE_MISMATCH.because(
                    "The shared access signature does not cover this resource type.");
        }
        checkPermissions(call.operation());
    }

    private static boolean isOnEntities(Call call) {
        return call.resource() instanceof Resource.Entities || call.resource() instanceof Resource.OneEntity;
    }

    private void checkPermissions(Operation operation) {
        String given = field("sp");
        boolean permitted = switch (operation) {
            case QUERY_TABLES, GET_TABLE -> given.contains("l");
            case CREATE_TABLE -> given.contains("c") || given.contains("w");
            case QUERY_ENTITIES, GET_ENTITY -> given.contains("r");
            case INSERT_ENTITY -> given.contains("a");
            case UPDATE_ENTITY, MERGE_ENTITY -> given.contains("u");
            case INSERT_OR_REPLACE_ENTITY, INSERT_OR_MERGE_ENTITY -> given.contains("a") && given.contains("u");
            case DELETE_TABLE, DELETE_ENTITY -> given.contains("d");
            case BATCH -> true;
        };
        if (!permitted) {
            throw ErrorCode.AUTHORIZATION_PERMISSION_MISMATCH.because(
                    "This request is not authorized to perform this operation using this permission.");
        }
    }

    private Filter keyRange() {
        return bound("spk", "srk", Operator.GE, Operator.GT).and(bound("epk", "erk", Operator.LE, Operator.LT));
    }

    /** One end of the range: the row key counts only within the partition at that end. */
    private Filter bound(String partitionField, String rowField, Operator inclusive, Operator exclusive) {
        if (field(partitionField).isEmpty()) {
            if (!field(rowField).isEmpty()) {
                throw Authenticator.failed(rowField + " needs " + partitionField);
            }
            return Filter.everything();
        }
        BsonString partitionKey = new BsonString(field(partitionField));
        Filter partitions = new Filter.Comparison(Entity.PARTITION_KEY, inclusive, partitionKey);
        if (field(rowField).isEmpty()) {
            return partitions;
        }
        return partitions.and(new Filter.Or(List.of(
                new Filter.Comparison(Entity.PARTITION_KEY, exclusive, partitionKey),
                new Filter.Comparison(Entity.ROW_KEY, inclusive, new BsonString(field(rowField))))));
    }

    private String lines(String... names) {
        return Arrays.stream(names).map(this::field).collect(Collectors.joining("\n"));
    }

    private String field(String name) {
        return nullToEmpty(request.parameter(name));
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
