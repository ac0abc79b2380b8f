package dev.likes.service.store;

import dev.likes.service.model.RedisPlace;
import java.util.List;

/** The instances that use this store, or did until they crashed, and where each keeps its unflushed changes. */
public interface Roster {
    /** One instance. Its beat rises for as long as it runs. */
    record Member(String id, RedisPlace place, long beat) {
        /** As it is stored. */
        public Member(String id, String redisAddress, int redisDatabase, String keyPrefix, long beat) {
            this(id, new RedisPlace(redisAddress, redisDatabase, keyPrefix), beat);
        }
    }

    List<Member> members();

    /** Adds the member, or replaces it. */
    void put(Member member);

    /** Sets a member's beat, and returns false if it is not listed. */
    boolean beat(String id, long beat);

    void remove(String id);
}
