import { join } from 'node:path';
import { hashOf } from '../tools/storage/hash.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

/** The folder of a tenant's stores and caches; `home` for the operator. The hash keeps Ann and ann apart on any disk. */
export function tenantHome({ home, tenant }: Pick<ResolvedSettings, 'home' | 'tenant'>): string {
  if (tenant === undefined) return home;
  return join(home, 'tenants', `${tenant.replace(/[^\w-]/g, '_').slice(0, 40)}-${hashOf(tenant).slice(0, 16)}`);
}
