#!/usr/bin/env bash
# A database and a user for each application, and a password of our own for the scheduler's login.
set -euo pipefail
for password in "$APPLICATION_PASSWORD" "$XXL_JOB_ADMIN_PASSWORD"; do
  [[ $password =~ ^[A-Za-z0-9_.-]+$ ]] || { echo "MYSQL_PASSWORD and XXL_JOB_ADMIN_PASSWORD may have only letters, digits and _.-" >&2; exit 1; }
done
{
  for name in likes business_demo xxl_job; do
    echo "CREATE DATABASE IF NOT EXISTS $name; CREATE USER $name IDENTIFIED BY '$APPLICATION_PASSWORD'; GRANT ALL ON $name.* TO $name;"
  done
  echo "UPDATE xxl_job.xxl_job_user SET password = SHA2('$XXL_JOB_ADMIN_PASSWORD', 256) WHERE username = 'admin';"
} | MYSQL_PWD=$MYSQL_ROOT_PASSWORD mysql --user=root
