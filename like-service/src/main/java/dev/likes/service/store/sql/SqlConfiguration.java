package dev.likes.service.store.sql;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Mapper;
import org.mybatis.spring.annotation.MapperScan;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Wires the store on MySQL, which is the default, or on PostgreSQL. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression("!'${likes.store:mysql}'.equalsIgnoreCase('mongodb')")
@MapperScan(basePackageClasses = SqlConfiguration.class, annotationClass = Mapper.class)
@Import({SqlLedger.class, SqlNames.class, SqlItems.class})
class SqlConfiguration {

    @Bean
    Dialect dialect(Environment environment) {
        return Dialect.of(environment);
    }

    @Bean
    FlywayMigrationStrategy migrations(Dialect dialect, DataSource pool) {
        return dialect == Dialect.MYSQL ? new MySqlMigrations() : new PostgresMigrations(pool);
    }

    @Bean
    ConfigurationCustomizer dialectOfMappers(Dialect dialect) {
        return mybatis -> {
            mybatis.setDatabaseId(dialect.product());
            mybatis.getVariables().putAll(dialect.words());
        };
    }

    @Bean
    static PoolSetup poolSetup(Environment environment) {
        return new PoolSetup(Dialect.of(environment));
    }
}
