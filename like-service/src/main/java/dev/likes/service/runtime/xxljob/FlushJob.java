package dev.likes.service.runtime.xxljob;

import com.xxl.job.core.context.XxlJobHelper;
import com.xxl.job.core.handler.IJobHandler;
import dev.likes.service.engine.Engine;
import dev.likes.service.engine.Upkeep;
import dev.likes.service.model.Partition;
import dev.likes.service.model.failure.Explanations;
import dev.likes.service.store.BizTypes;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** The xxl-job handler {@code likeFlush}. In broadcast mode, each executor takes its share of the partitions. */
@Component
class FlushJob extends IJobHandler {

    static final String NAME = "likeFlush";

    private final BizTypes types;
    private final Engine engine;
    private final Upkeep upkeep;

    FlushJob(BizTypes types, Engine engine, Upkeep upkeep) {
        this.types = types;
        this.engine = engine;
        this.upkeep = upkeep;
    }

    @Override
    public void execute() {
        try {
            List<Partition> all = types.storedPartitions();
            int shards = Math.max(1, XxlJobHelper.getShardTotal());
            List<Partition> share = IntStream.range(0, all.size())
                    .filter(i -> i % shards == XxlJobHelper.getShardIndex())
                    .mapToObj(all::get)
                    .toList();
            engine.flush(share);
            upkeep.noteScheduled(share);
            XxlJobHelper.handleSuccess("Flushed " + share.size() + " of " + all.size() + " partitions");
        } catch (RuntimeException failure) {
            XxlJobHelper.log(failure);
            XxlJobHelper.handleFail(Explanations.withCause(failure));
        }
    }
}
