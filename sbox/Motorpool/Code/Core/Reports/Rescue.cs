namespace Motorpool;

/// <summary>
/// Frees a character's seats, and puts them on clear ground: at the exit, near the vehicle, or at the spawn.
/// </summary>
internal sealed class Rescue(IGame game, IWorld world)
{
    // The engine's default player, in inches.
    const float Radius = 11.32f;
    const float Height = 72;
    const float StepUp = 18;
    const float LongestDrop = 64;
    const float CosOfSteepestGround = 0.707f;

    // A trace counts touching as a hit.
    const float Clearance = 0.25f;

    const float SearchRadius = 256;
    const int SearchStep = 16;

    /// <summary>Returns why it could not be done, or null.</summary>
    public string? Attempt(string characterId, Occupancy now)
    {
        if (game.TryRescue(characterId)) return null;

        // The spot comes first, so that a rescue that finds none changes nothing.
        Point? spot = null;
        if (now.Character(characterId) is { Connected: true } character)
        {
            spot = SpotNearby(character, now) ?? SpawnSpot(characterId);
            if (spot is null) return "There is no clear ground nearby, nor at the spawn.";
        }

        foreach (var held in now.SeatsOf(characterId)) game.FreeSeat(held.Vehicle, held.Seat);
        if (spot is { } position) game.PlaceOnFoot(characterId, position);
        return null;
    }

    Point? SpotNearby(CharacterState character, Occupancy now)
    {
        if (character.Pawn is not { } pawn) return null;
        if (now.Vehicle(pawn.Parent) is { } vehicle) return SpotBeside(vehicle, character.Id, pawn);

        // A parent that is no vehicle is a lift or the like.
        var isOnFoot = pawn.Parent is null || !character.IsInVehicle;
        return isOnFoot && character.State != Possession.Unavailable ? StandAt(character.Id, pawn.Position) : null;
    }

    Point? SpotBeside(VehicleState vehicle, string characterId, PawnState pawn)
    {
        var isPassenger = pawn.Seat is { } known ? known == Seat.Passenger : vehicle.Passenger == characterId;
        var seat = (isPassenger ? vehicle.Offsets?.PassengerSeatOffset : vehicle.Offsets?.DriverSeatOffset) ?? default;
        var chest = vehicle.ToWorld(seat.Raised(Height / 2));
        var exit = vehicle.ToWorld(vehicle.Offsets?.ExitOffset ?? default);

        // Empty space is not enough: the far side of a wall is empty too.
        bool IsReachable(Point? spot) =>
            spot is { } feet && world.IsLineClear(characterId, vehicle.Id, chest, feet.Raised(Height / 2));

        return Around(vehicle.Position).OrderBy(exit.DistanceTo).Prepend(exit)
            .Select(point => StandAt(characterId, point))
            .FirstOrDefault(IsReachable);
    }

    Point? SpawnSpot(string characterId)
    {
        var spawn = game.Spawn;
        return Around(spawn).OrderBy(spawn.DistanceTo)
            .Select(point => StandAt(characterId, point))
            .FirstOrDefault(spot => spot is not null);
    }

    /// <summary>Where the feet would rest at this point, if it has ground and room.</summary>
    Point? StandAt(string characterId, Point point)
    {
        if (!float.IsFinite(point.X + point.Y + point.Z)) return null;
        var surface = world.FindSurface(characterId, point.Raised(StepUp), point.Raised(-LongestDrop));
        if (surface is not var (ground, normal) || normal.Z < CosOfSteepestGround) return null;

        // On a slope the round end of the capsule touches off centre.
        var feet = ground.Raised(Radius / normal.Z - Radius + Clearance);
        return world.IsCapsuleClear(characterId, feet.Raised(Radius), feet.Raised(Height - Radius), Radius)
            ? feet
            : null;
    }

    static IEnumerable<Point> Around(Point centre)
    {
        for (var x = -SearchRadius; x <= SearchRadius; x += SearchStep)
        {
            for (var y = -SearchRadius; y <= SearchRadius; y += SearchStep)
            {
                if (x * x + y * y <= SearchRadius * SearchRadius)
                    yield return new(centre.X + x, centre.Y + y, centre.Z);
            }
        }
    }
}
