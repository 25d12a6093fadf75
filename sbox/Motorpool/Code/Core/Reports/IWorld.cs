namespace Motorpool;

/// <summary>The traces that a rescue needs. None of them hits the character's own pawn.</summary>
internal interface IWorld
{
    /// <summary>The first surface on the way down. Null if there is none, or if the line starts in a solid.</summary>
    (Point Position, Point Normal)? FindSurface(string characterId, Point from, Point to);

    bool IsCapsuleClear(string characterId, Point bottom, Point top, float radius);

    /// <summary>The vehicle that the character is leaving is not in the way.</summary>
    bool IsLineClear(string characterId, string vehicleId, Point from, Point to);
}
