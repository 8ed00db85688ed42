package io.pentacosm.gateway.server;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.pentacosm.core.memory.Heap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Watches the replies that a client has not yet read. Each adapter stops working for such a client, but many of them
 * together could still fill the memory. So while it is short, a connection that has stopped reading is closed.
 */
final class Backlog extends ChannelInboundHandlerAdapter {
    /** Unsent bytes are outside the heap, where by default the JVM allows as much again. */
    private static final long CROWDED_BYTES = Heap.BYTES / 4;

    private static final long MAX_BYTES = Heap.BYTES / 2;
    private static final long PATIENCE_MILLIS = 1000;
    private static final AtomicLong OF_ALL_CONNECTIONS = new AtomicLong();

    private long counted;
    private @Nullable ScheduledFuture<?> timer;

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        stopWatching();
        if (!context.channel().isWritable()) {
            watch(context);
        }
        context.fireChannelWritabilityChanged();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        stopWatching();
    }

    private void watch(ChannelHandlerContext context) {
        long before = unsent(context);
        long all = OF_ALL_CONNECTIONS.addAndGet(before - counted);
        counted = before;
        Runnable judge = () -> {
            long now = OF_ALL_CONNECTIONS.get();
            if (now > MAX_BYTES || (unsent(context) >= before && (now > CROWDED_BYTES || Heap.isCrowded()))) {
                stopWatching();
                var unused = context.close();
            } else {
                watch(context);
            }
        };
        timer = context.executor().schedule(judge, all > MAX_BYTES ? 0 : PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void stopWatching() {
        OF_ALL_CONNECTIONS.addAndGet(-counted);
        counted = 0;
        if (timer != null) {
            timer.cancel(false);
        }
    }

    /** Only Netty's own buffer knows how much of a large reply has gone. */
    private static long unsent(ChannelHandlerContext context) {
        ChannelOutboundBuffer buffer = context.channel().unsafe().outboundBuffer();
        return buffer == null ? 0 : buffer.totalPendingWriteBytes() - buffer.currentProgress();
    }
}
