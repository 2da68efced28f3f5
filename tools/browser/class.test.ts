import { cairn, scratchFolder } from '@cairn/launcher/testing';
import { button, describeSite, MARKUP, sees } from './site.fixture';
import { PHONE, PLAIN_HOST } from './test-browser';

describeSite('a class', (site) => {
  it('runs a class of three phones and a projector through two rounds and a reload', async () => {
    const projector = await site.open('/teach');
    await projector.getByLabel('Rounds').fill('2');
    await site.visitors.inspect(projector, 'teach');
    await button(projector, 'Open the class').click();
    const link = await projector
      .getByRole('region', { name: 'How to join' })
      .getByRole('link')
      .getAttribute('href');
    const phones = [];
    for (const name of ['Ann', MARKUP, '=Cy', 'rude']) {
      const phone = await site.visitors.open(link, PHONE);
      await phone.getByLabel('Your name').fill(name);
      expect(await phone.locator('input, button').count()).toBe(2);
      await button(phone, 'Join').click();
      await sees(phone, 'Waiting for round 1');
      phones.push(phone);
    }
    await projector.getByText('4 names').click();
    await site.visitors.inspect(projector, 'projector-joining');
    await button(projector, 'Remove rude').click();
    await sees(phones.pop(), 'You are no longer in this class');

    const pick = async (phone, number) => {
      await phone.getByLabel(/your number/).fill(`${number}`);
      await button(phone, 'Pick').click();
    };
    await button(projector, 'Open round 1').click();
    await pick(phones[0], 'lots');
    await sees(phones[0], 'Pick: it must be a whole number from 0 to 100.');
    await site.visitors.inspect(phones[0], 'student-refused');
    await Promise.all([10, 30, 80].map((number, at) => pick(phones[at], number)));
    await sees(projector, '3 of 3 have picked');
    await Promise.all([projector.reload(), phones[1].reload()]);
    await sees(phones[1], 'You picked 30');
    await button(projector, 'Close round 1').click();
    await Promise.all([
      sees(projector, `won by ${MARKUP}`),
      sees(projector, 'target 26.7'),
      sees(phones[1], 'you won, with 30'),
    ]);

    await button(projector, 'Open round 2').click();
    await Promise.all([20, 12].map((number, at) => pick(phones[at], number)));
    await sees(projector, '2 of 3 have picked');
    await Promise.all([
      site.visitors.inspect(projector, 'projector-round'),
      site.visitors.inspect(phones[0], 'student-waiting'),
    ]);
    await button(projector, 'Close round 2').click();
    await sees(phones[2], 'you made no pick');
    const [download] = await Promise.all([
      projector.waitForEvent('download'),
      button(projector, 'Download all picks').click(),
    ]);
    await site.visitors.inspect(projector, 'projector-end');
    const { rounds, winners } = JSON.parse(
      (
        await cairn([
          'play',
          'two-thirds',
          '--guesses',
          await download.path(),
          '--json',
          '--out',
          scratchFolder(),
        ])
      ).stdout,
    );
    expect([rounds.map(({ picks }) => picks), winners]).toEqual([
      [
        { Ann: 10, [MARKUP]: 30, '=Cy': 80 },
        { Ann: 20, [MARKUP]: 12 },
      ],
      [MARKUP],
    ]);
    expect(await projector.locator('img[src=x]').count()).toBe(0);
  });

  it("asks for the operator's token on a server where nobody else may open a class", async () => {
    const token = 'a-token-of-the-operator';
    const [gateway] = await site.deployment.start(['gateway'], {
      CAIRN_CREATORS: 'operator',
      CAIRN_ADMIN_TOKEN: token,
    });
    const page = await site.visitors.open(
      `http://${PLAIN_HOST}:${(await gateway.started).port}/teach`,
    );
    await button(page, 'Open the class').click();
    await page.getByLabel('Operator’s token').fill(token);
    await site.visitors.inspect(page, 'operator-token');
    await button(page, 'Open the class').click();
    await page.locator('.invitation b').waitFor();
  });

  it('forgives a class its slips: a bad option, a wrong code, a bad pick and a double press', async () => {
    const projector = await site.open('/teach');
    await projector.getByLabel('Rounds').fill('0');
    await button(projector, 'Open the class').click();
    await sees(projector, /^Rounds must be a whole number/);
    await projector.getByLabel('Rounds').fill('2');
    await button(projector, 'Open the class').click();
    const code = await projector.locator('.invitation b').innerText();

    const phone = await site.open('/j/zzzz', PHONE);
    await phone.getByLabel('Your name').fill('Ann');
    await button(phone, 'Join').click();
    await phone.getByRole('link', { name: 'Type the code again' }).click();
    await phone.getByLabel('The code').fill(code);
    await button(phone, 'Continue').click();
    await phone.getByLabel('Your name').fill('Ann');
    await button(phone, 'Join').click();
    await sees(phone, 'Waiting for round 1');

    // The second press comes as soon as the button has changed.
    await button(projector, 'Open round 1').evaluate((element) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        element.click();
      }).observe(element, { childList: true, characterData: true, subtree: true });
      element.click();
    });
    await phone.getByLabel('Round 1: your number').fill('500');
    await button(phone, 'Pick').click();
    await sees(phone, 'Pick: it must be a whole number');
    await button(projector, 'Close round 1').click();
    await phone.getByRole('alert').waitFor({ state: 'detached' });

    await button(projector, 'Open round 2').click();
    await phone.getByLabel('Round 2: your number').fill('100');
    await button(phone, 'Pick').click();
    await sees(projector, '1 of 1 have picked');
    await button(projector, 'Close round 2').click();
    await sees(phone, 'you won, with 100');
    await site.visitors.inspect(phone, 'student-end');
  });
});
