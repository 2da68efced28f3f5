import { grouped } from '@cairn/engine';
import type { ReactElement } from 'react';
import { Plot, type Sample } from '../parts/plot';
import { hueOf } from '../parts/processes';
import { Loading } from '../parts/states';
import { Title } from '../parts/title';
import { useStatus, type StatusSample } from './use-status';

/** Services announce their counts twice a second, so a rate is taken over several samples. */
const SAMPLES_PER_RATE = 5;
const NEEDED = ['bag', 'referee', 'player'];

const OUTAGES = {
  gateway: 'The server does not answer, so the state of the services is unknown.',
  redis: 'The gateway answers, but Redis does not, so every match waits.',
};

/** The services and queues, with a plot in which a player process can be seen to come and go. */
export default function Operate(): ReactElement {
  const { samples, silent } = useStatus();
  // Old figures would look like those of a healthy server.
  const status = silent ? undefined : samples.at(-1);

  const rates = samples
    .slice(1)
    .map((now, at) => ratesOf(samples[Math.max(0, at + 1 - SAMPLES_PER_RATE)]!, now));
  const players = [
    ...new Set(
      samples.flatMap(({ services }) =>
        services.filter(({ role }) => role === 'player').map(({ id }) => id),
      ),
    ),
  ];
  const depths = samples.map(({ seconds, queues }) => ({
    seconds,
    values: new Map(
      queues.flatMap(({ name, waiting, active }) => [
        [`${name} waiting`, waiting],
        [`${name} active`, active],
      ]),
    ),
  }));
  const missing = NEEDED.filter((role) =>
    status?.services.every((service) => service.role !== role),
  );

  return (
    <>
      <Title text="Operate" />
      {silent && (
        <p className="notice bad" role="alert">
          {OUTAGES[silent]} Trying again…
        </p>
      )}
      {!silent && !status && <Loading what="the services" />}
      {missing.length > 0 && (
        <p className="notice bad" role="alert">
          No {missing.join(' or ')} service answers, so matches wait.
        </p>
      )}
      {status && (
        <div className="stage">
          <div className="stack">
            <Plot
              title="Turns a second, by player process"
              samples={rates}
              lines={[{ name: 'all' }, ...players.map((name) => ({ name, hue: hueOf(name) }))]}
            />
            <Plot
              title="Jobs in the queues"
              samples={depths}
              lines={[...(depths.at(-1)?.values.keys() ?? [])].map((name, hue) => ({ name, hue }))}
            />
          </div>
          <section className="card">
            <h2>Services</h2>
            <ul className="rows">
              {status.services.map(({ id, role, version, turns }) => (
                <li key={id}>
                  <span className={`chip ${role === 'player' ? `hue-${hueOf(id)}` : ''}`}>
                    {id}
                  </span>
                  <small>
                    {version}, {grouped(turns)} turns
                  </small>
                </li>
              ))}
            </ul>
            <p className="muted">
              Each process is named by its role and a random id. Start a match, and then add a
              player process or kill one. The others take up its share within seconds.
            </p>
          </section>
        </div>
      )}
    </>
  );
}

function ratesOf(before: StatusSample, now: StatusSample): Sample {
  const values = new Map([['all', 0]]);
  for (const { id, role, turns } of now.services) {
    if (role !== 'player') continue;
    const rate = Math.round(
      (turns - (before.services.find((each) => each.id === id)?.turns ?? turns)) /
        Math.max(now.seconds - before.seconds, 1),
    );
    values.set(id, rate).set('all', values.get('all')! + rate);
  }
  return { seconds: now.seconds, values };
}
