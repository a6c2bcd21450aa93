import { expect, test } from '@playwright/test';
import { withRedirect } from '../../../dist/run/redirect.js';
import { resultOf } from '../../support/results.js';

const ASKED = 'http://localhost/orders?tab=open';

test('a page that only adds to its query gives its new address, and is not called unchecked', () => {
  const at = (url: string) => withRedirect({ ...resultOf(10, []), url }, ASKED);
  expect(at(`${ASKED}&page=1`)).toMatchObject({ redirectedFrom: ASKED, unchecked: [] });
  for (const other of ['orders?tab=closed', 'orders', 'home?tab=open'])
    expect(at(`http://localhost/${other}`).unchecked).toMatchObject([{ what: 'the page that was asked for' }]);
});
