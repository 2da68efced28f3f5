import { ROSTER_NAME } from '@cairn/games/roster';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { gateway, useQuery } from '../gateway';
import { useWatch } from '../match/use-watch';
import { Loading, Offline, Problem } from '../parts/states';
import { Title } from '../parts/title';
import { recall } from '../secrets';
import './classes.css';
import './groups.css';
import { GroupsProjector } from './groups-projector';
import { RoomProjector } from './room-projector';
import { TwoThirdsProjector } from './two-thirds-projector';

const SCREENS = new Map([
  [ROSTER_NAME, GroupsProjector],
  ['two-thirds', TwoThirdsProjector],
]);

/** The host's screen. */
export default function Projector({ matchId }: { matchId: string }): ReactElement {
  const key = recall(`key:${matchId}`);
  const { update, refusal, ...watched } = useWatch(matchId, key);
  const invitation = useQuery('classOf', { matchId }, 0, key).data;

  if (refusal) {
    const error =
      refusal.refused === 'NOT_OWNER'
        ? new Error('only the browser that opened this class has its key')
        : refusal;
    return (
      <>
        <Title text="This class cannot be shown" />
        <Problem error={error} />
        <Link href="/teach">Open a new class</Link>
      </>
    );
  }
  if (!update) return watched.isOffline ? <Offline /> : <Loading what="the class" />;
  const Screen = SCREENS.get(update.game) ?? RoomProjector;
  return <Screen {...watched} {...{ matchId, update, invitation }} host={gateway.as(key)} />;
}
