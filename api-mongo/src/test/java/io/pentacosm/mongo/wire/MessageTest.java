package io.pentacosm.mongo.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.value.Documents;
import io.pentacosm.mongo.error.ErrorCode;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.value.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;

class MessageTest {
    private static final byte[] BODY = Documents.bytes(
            BsonDocument.parse(
                    "{insert: 'c', a: [1.5, true, /x/i, {$code: 'f', $scope: {n: null}}], b: {$binary: {base64: 'AQID', subType: '02'}}}"));
    private static final byte[] DOCUMENT = Documents.bytes(
            BsonDocument.parse("{_id: {$oid: '507f1f77bcf86cd799439011'}, s: 'text', n: {$numberDecimal: '1'}}"));

    @Test
    void aDocumentSequenceBecomesAnArray() {
        assertThat(new Message(frame()).command().getArray("documents"))
                .containsExactly(new RawBsonDocument(DOCUMENT), new RawBsonDocument(DOCUMENT));
    }

    @Property(seed = "5", tries = 5000)
    void aDamagedFrameIsReadWholeOrRefused(@ForAll @IntRange(max = 10_000) int place, @ForAll byte damage) {
        byte[] frame = frame();
        frame[Message.HEADER_BYTES + place % (frame.length - Message.HEADER_BYTES)] = damage;
        try {
            assertThat(Values.deepCopy(new Message(frame).command())).isInstanceOf(BsonDocument.class);
        } catch (MongoError refused) {
            assertThat(refused.code()).isNotEqualTo(ErrorCode.INTERNAL_ERROR.number());
        }
    }

    private static byte[] frame() {
        byte[] name = "documents\0".getBytes(UTF_8);
        int sequenceBytes = Integer.BYTES + name.length + 2 * DOCUMENT.length;
        int length = Message.HEADER_BYTES + Integer.BYTES + 1 + BODY.length + 1 + sequenceBytes;
        return ByteBuffer.allocate(length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(length)
                .putInt(1)
                .putInt(0)
                .putInt(2013)
                .putInt(0)
                .put((byte) 0)
                .put(BODY)
                .put((byte) 1)
                .putInt(sequenceBytes)
                .put(name)
                .put(DOCUMENT)
                .put(DOCUMENT)
                .array();
    }
}
