package dev.likes.service.redis;

import dev.likes.service.model.Partition;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The partitions that this instance has written to, loaded into or found closed. An idle one needs no looking after. */
@Component
public class ActivePartitions {
    private final Set<Partition> partitions = ConcurrentHashMap.newKeySet();

    public void add(Partition partition) {
        partitions.add(partition);
    }

    /** Whether the partition has been active since this was last asked. */
    public boolean take(Partition partition) {
        return partitions.remove(partition);
    }
}
