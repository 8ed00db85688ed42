package io.pentacosm.gremlin.wire;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCountUtil;
import io.pentacosm.core.memory.Heap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the bytes of large messages that all connections hold at once, from their first byte to their answer. A
 * WebSocket message does not state its length, so it cannot wait for a place: past the bound, its connection is closed.
 */
final class Intake extends ChannelInboundHandlerAdapter {
    private static final long OWN_BYTES = 128 << 10;
    private static final long SHARED_BYTES = Heap.BYTES / 16;
    private static final AtomicLong BORROWED = new AtomicLong();

    private final Runnable shed;
    private long arriving;
    private long unanswered;
    private long borrowed;
    private boolean ended;

    Intake(Runnable shed) {
        this.shed = shed;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        arriving += message instanceof ByteBuf data ? data.readableBytes() : 0;
        long byAll = settle();
        if (!ended && borrowed > 0 && byAll > Math.max(SHARED_BYTES, borrowed)) {
            end();
            shed.run();
        }
        if (ended) {
            ReferenceCountUtil.release(message);
        } else {
            context.fireChannelRead(message);
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        end();
    }

    /** A message has been decoded, so the bytes that follow are the next one's. */
    void arrived() {
        arriving = 0;
    }

    void running(int messageBytes) {
        unanswered += messageBytes;
    }

    void answered(int messageBytes) {
        unanswered -= messageBytes;
        var unused = settle();
    }

    private void end() {
        ended = true;
        var unused = settle();
    }

    private long settle() {
        long before = borrowed;
        borrowed = ended ? 0 : Math.max(0, arriving + unanswered - OWN_BYTES);
        return borrowed == before ? BORROWED.get() : BORROWED.addAndGet(borrowed - before);
    }
}
