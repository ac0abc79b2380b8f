package dev.likes.service.store.sql;

import dev.likes.service.model.RedisPlace;
import dev.likes.service.store.Roster;
import java.util.List;

final class SqlRoster implements Roster {
    private final InstanceMapper mapper;

    SqlRoster(InstanceMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public List<Member> members() {
        return mapper.all().stream()
                .map(row -> new Member(
                        row.id(), new RedisPlace(row.address(), row.database(), row.keyPrefix()), row.beat()))
                .toList();
    }

    @Override
    public void put(Member member) {
        mapper.put(member);
    }

    @Override
    public boolean beat(String id, long beat) {
        return mapper.beat(id, beat);
    }

    @Override
    public void remove(String id) {
        mapper.delete(id);
    }
}
