package dev.likes.service.runtime.xxljob;

import com.xxl.job.core.openapi.impl.ExecutorBizImpl;
import com.xxl.job.core.openapi.model.LogRequest;
import com.xxl.job.core.openapi.model.LogResult;
import com.xxl.job.core.openapi.model.TriggerRequest;
import com.xxl.job.core.server.EmbedServer;
import com.xxl.tool.response.Response;
import dev.likes.service.runtime.threads.Background;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.IdleStateHandler;
import java.net.InetSocketAddress;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

/** xxl-job's own request handler, on one chosen address, and for compiled-in handlers only. */
final class JobEndpoint implements AutoCloseable {

    private static final int MAX_REQUEST_BYTES = 64 * 1024;
    private static final int IDLE_SECONDS = 90;

    private final EventLoopGroup network =
            new MultiThreadIoEventLoopGroup(1, Background.threads("xxl-job-net"), NioIoHandler.newFactory());
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            2, 2, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(100), Background.threads("xxl-job"));

    JobEndpoint(InetSocketAddress address, String accessToken) {
        ChannelFuture bound = new ServerBootstrap()
                .group(network)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        channel.pipeline()
                                .addLast(
                                        new IdleStateHandler(0, 0, IDLE_SECONDS),
                                        new HttpServerCodec(),
                                        new HttpObjectAggregator(MAX_REQUEST_BYTES),
                                        new EmbedServer.EmbedHttpServerHandler(new BeansOnly(), accessToken, workers));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new FailureAnalyzedException(
                    "The xxl-job executor cannot listen on " + address + " (" + bound.cause() + ")",
                    "Change likes.xxl-job.port or likes.xxl-job.bind-address");
        }
    }

    @Override
    public void close() {
        network.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        workers.shutdown();
    }

    private static final class BeansOnly extends ExecutorBizImpl {
        @Override
        public Response<String> run(TriggerRequest trigger) {
            return "BEAN".equals(trigger.getGlueType())
                    ? super.run(trigger)
                    : Response.ofFail("This executor runs no source code; use a BEAN job");
        }

        @Override
        public Response<LogResult> log(LogRequest request) {
            return new LogReply(super.log(request));
        }
    }

    /** Admins up to 3.2 read a job's log from {@code content}, and later ones from {@code data}. */
    private static final class LogReply extends Response<LogResult> {
        @SuppressWarnings("unused") // Gson writes it
        private final LogResult content;

        LogReply(Response<LogResult> reply) {
            super(reply.getCode(), reply.getMsg(), reply.getData());
            this.content = reply.getData();
        }
    }
}
