import 'factmend/vitest';
import { expect, test } from 'vitest';

// npx vitest run
test('the answer keeps to the policy', async () => {
  const sources = ['Jackets can be returned within 30 days of delivery.'];
  await expect('You can return a jacket within 30 days.').toBeGrounded({ sources });
  await expect('You can return a jacket within 45 days.').not.toBeGrounded({ sources });
});
