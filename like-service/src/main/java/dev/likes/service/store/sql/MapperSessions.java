package dev.likes.service.store.sql;

import java.util.stream.Stream;
import org.apache.ibatis.session.SqlSession;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.interceptor.DefaultTransactionAttribute;
import org.springframework.transaction.interceptor.NameMatchTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionInterceptor;

/** What all mappers send their statements through, on a database where a statement needs a transaction even by itself. */
final class MapperSessions {

    private MapperSessions() {}

    /** Each call of the plain session's {@code methods} begins a transaction, unless its thread is in one. */
    static SqlSessionTemplate inTransactions(
            SqlSessionTemplate plain, PlatformTransactionManager transactions, String... methods) {
        var interceptor = new TransactionInterceptor();
        interceptor.setTransactionManager(transactions);
        var statements = new NameMatchTransactionAttributeSource();
        Stream.of(methods).forEach(name -> statements.addTransactionalMethod(name, new DefaultTransactionAttribute()));
        interceptor.setTransactionAttributeSource(statements);
        var proxy = new ProxyFactory(SqlSession.class, interceptor);
        proxy.setTarget(plain);
        var transactional = (SqlSession) proxy.getProxy();
        return new SqlSessionTemplate(plain.getSqlSessionFactory()) {
            @Override
            public <T> T getMapper(Class<T> type) {
                return getConfiguration().getMapper(type, transactional);
            }
        };
    }
}
