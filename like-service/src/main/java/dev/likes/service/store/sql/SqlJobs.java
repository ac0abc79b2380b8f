package dev.likes.service.store.sql;

import dev.likes.service.store.JobTable;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** {@code like_job}. */
@Mapper
interface SqlJobs extends JobTable {

    @Override
    @Select("SELECT id, work FROM like_job ORDER BY id")
    List<Row> jobs();

    @Override
    @Insert("INSERT INTO like_job (id, work) VALUES (#{id}, #{work})")
    void add(Row job);

    @Override
    @Delete("DELETE FROM like_job WHERE id = #{id}")
    void remove(long id);
}
