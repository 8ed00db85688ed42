package io.pentacosm.gateway.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a connection's first bytes, and gives way to a TLS handler or to nothing.
 *
 * <p>Netty's {@code OptionalSslHandler} does not serve: a MongoDB message starts with its length, and it takes some
 * lengths (788 to 792 bytes) for a TLS record.
 */
final class TlsSwitch extends ByteToMessageDecoder {
    private static final int HANDSHAKE_RECORD = 0x16;

    private final Supplier<Future<Certificate>> certificate;
    private final @Nullable Consumer<ChannelHandlerContext> refusePlain;
    private boolean decided;

    /** With a null {@code refusePlain}, plain connections are welcome. */
    TlsSwitch(Supplier<Future<Certificate>> certificate, @Nullable Consumer<ChannelHandlerContext> refusePlain) {
        this.certificate = certificate;
        this.refusePlain = refusePlain;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (decided || in.readableBytes() < 3) {
            return;
        }
        decided = true;
        if (startsHandshake(in)) {
            startTls(context);
        } else if (refusePlain == null) {
            context.pipeline().remove(this);
        } else {
            context.channel().config().setAutoRead(false);
            refusePlain.accept(context);
        }
    }

    /** ByteToMessageDecoder would ask for more, which nobody consumes while the certificate is being made. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.fireChannelReadComplete();
    }

    private static boolean startsHandshake(ByteBuf in) {
        int start = in.readerIndex();
        int minorVersion = in.getByte(start + 2);
        return in.getByte(start) == HANDSHAKE_RECORD
                && in.getByte(start + 1) == 3
                && minorVersion >= 1
                && minorVersion <= 4;
    }

    private void startTls(ChannelHandlerContext context) {
        context.channel().config().setAutoRead(false);
        certificate
                .get()
                .onComplete(made -> context.executor().execute(() -> {
                    if (made.failed() || !context.channel().isActive()) {
                        var unused = context.close();
                        return;
                    }
                    context.pipeline()
                            .replace(this, "ssl", made.result().context().newHandler(context.alloc()));
                    context.channel().config().setAutoRead(true);
                }));
    }
}
